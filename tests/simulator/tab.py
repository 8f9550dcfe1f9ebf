"""One person's tab on the simulator's page."""

from playwright.sync_api import expect


class Tab:
    def __init__(self, page, url):
        self.page = page
        self.drawer = page.frame_locator("#drawer iframe")
        page.goto(url)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def click(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()

    def place(self, game, **options):
        self.page.get_by_text("Place another board").click()
        self.page.get_by_label("Game").select_option(label=game)
        for key, choice in options.items():
            self.page.locator(f"select[name={key}]").select_option(choice)
        self.click("Place and build")

    def settle(self):
        expect(self.page.locator("#stage")).not_to_have_attribute("aria-busy", "true")

    def assets(self, unique_name):
        return self.page.locator(f".asset[data-name={unique_name}]")

    def layer(self, unique_name):
        return int(self.assets(unique_name).first.locator("img").evaluate("picture => picture.style.zIndex"))
