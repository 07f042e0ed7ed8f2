# Settings for openapi-python-client. Plain strings are easier to pass than enum members.
literal_enums: true
# It sends a file only if it takes the type for bytes.
content_type_overrides:
  text/plain: application/octet-stream
  application/xml: application/octet-stream
