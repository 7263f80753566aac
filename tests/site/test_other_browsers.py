"""A short pass in the other two engines that phones run: Firefox's, and WebKit, which is also Safari's."""

import io
import shutil
import zipfile

import pytest

import muster


@pytest.fixture(params=["firefox", "webkit"])
def browser(request, built):
    # The README's test command does not install selenium.
    from selenium import webdriver

    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        driver = webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    else:
        driver = webdriver.WebKitGTK(service=webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))
    with driver:
        driver.implicitly_wait(240)
        driver.set_script_timeout(240)
        yield driver


def find(browser, selector):
    return browser.find_element("css selector", selector)


def test_a_roll_is_kept_printed_and_there_offline(browser, host):
    browser.get(host.address)
    shown = find(browser, ".sheet .name").text
    name = muster.roll(seed=int(browser.current_url.partition("seed=")[2].partition("&")[0])).name
    assert name in shown
    find(browser, "#keep").click()
    find(browser, "#table")
    pdf = browser.execute_script("return fetch(location + '&format=pdf').then((answer) => answer.text())")
    assert pdf.startswith("%PDF")

    browser.execute_script("return navigator.serviceWorker.ready.then(() => true)")
    host.online = False
    browser.get(f"{host.address}barracks/")
    assert name in find(browser, ".bunk a").text

    rescued = """
        const zip = await rescue.zipOf([["a.json", { bytes: new TextEncoder().encode("Zoë"), modified: Date.now() }]]);
        return [...new Uint8Array(await zip.arrayBuffer())];
    """
    content = bytes(browser.execute_script(f"return (async () => {{ {rescued} }})()"))
    assert zipfile.ZipFile(io.BytesIO(content)).read("a.json").decode() == "Zoë"
