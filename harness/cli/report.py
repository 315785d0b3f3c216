"""`harness report`"""

import webbrowser

import click

from harness.report.text import plain


@click.command()
@click.option("--open", "open_site", is_flag=True, help="Open the site in a browser.")
def command(open_site: bool) -> None:
    """Write the reports from the last results, running nothing."""
    from harness.cli.project import open_catalogue
    from harness.report.building import build_view, write_reports
    from harness.report.terminal import print_coverage
    from harness.runner.store import read_results, reports_lock

    catalogue = open_catalogue()
    with reports_lock(catalogue.root):
        view = build_view(catalogue, read_results(catalogue.root))
        for warning in write_reports(view):
            click.echo(plain(f"warning: {warning}"), err=True)
    print_coverage(view)
    site = view.catalogue.root / "reports" / "index.html"
    click.echo(plain(f"Site: {site}"))
    if open_site:
        webbrowser.open(site.as_uri())
