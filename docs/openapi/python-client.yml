# Settings for openapi-python-client. Plain strings are easier to pass than enum members.
literal_enums: true
content_type_overrides:
  application/xml: application/octet-stream
