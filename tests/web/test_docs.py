from playwright.sync_api import expect


def test_a_reference_time_typed_in_its_field_is_used(page, services):
    page.goto(f"{services.timeline_url}/docs")
    operation = page.locator("#operations-default-timeline")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_placeholder("reference_time").fill("2020-01-13")
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"2020-01-10"')
