"""What the tests in a browser share."""

import json

from playwright.sync_api import expect


def node(page, id_):
    return page.locator(f'.node[data-id="{id_}"]')


def expect_nodes(page, ids, selector=".node"):
    expect(page.locator(selector)).to_have_count(len(ids))
    for id_ in ids:
        expect(page.locator(f'{selector}[data-id="{id_}"]')).to_have_count(1)


def expect_text(locator, *texts):
    for text in texts:
        expect(locator).to_contain_text(text)


def section(page, heading):
    return page.locator("section", has=page.get_by_role("heading", name=heading))


def catalogue_of(statements, **keys):
    lemmas = [{"kind": "lemma", "statement": "Text."} | s for s in statements]
    return {"blueprint/a.yaml": json.dumps({"statements": lemmas, **keys})}
