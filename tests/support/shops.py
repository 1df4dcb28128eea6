"""Small shop pages for the tests of the ESE mode."""

from functools import cache

from searchgrove.ese.extract.pages import page_from_markup
from searchgrove.ese.project import Project
from searchgrove.ese.sample import sample_project
from searchgrove.options.ese import EseOptions

sample = cache(sample_project)


def page(body, url="", file=None):
    return page_from_markup(f"<html><body>{body}</body></html>", file or f"/pages/{url}.html", url)


def form(*labels, action="/find", button="Search"):
    fields = "".join(f"<label>{label} <input></label>" for label in labels)
    return f'<form action="{action}">{fields}<button>{button}</button></form>'


def select(label, *values):
    return f"<label>{label} <select>{''.join(f'<option>{value}</option>' for value in values)}</select></label>"


def project(*pages, method="auto"):
    return Project(pages, EseOptions(method=method))


def index_of(analysis, name):
    """The first interface whose name has this text."""
    return next(index for index, each in enumerate(analysis.interfaces) if name in each.name)


def label_of(analysis, name):
    placement = analysis.placements[index_of(analysis, name)]
    return placement and analysis.clusters[placement.cluster].label


# Made-up titles, by trade and language.
TITLES = {
    "shoes": {
        "en": "Leather boots, sandals and trainers",
        "de": "Damenschuhe, Winterstiefel und Sandalen",
        "fr": "Chaussures, bottines et escarpins",
        "ro": "Pantofi, ghete și cizme din piele",
    },
    "books": {
        "en": "Novels, poetry and paperbacks by new authors",
        "de": "Kinderbücher, Romane und Krimis",
        "fr": "Librairie: romans et littérature",
        "ro": "Librărie cu cărți de ficțiune",
    },
    "pets": {
        "en": "Collars and kibble for dogs and cats",
        "de": "Hundefutter und Katzenstreu",
        "fr": "Animalerie: croquettes pour chiens et chats",
        "ro": "Hrană pentru câini și pisici",
    },
    "computers": {
        "en": "Laptops, monitors and printers",
        "de": "Grafikkarten, Drucker und Festplatten",
        "fr": "Ordinateurs, imprimantes et claviers",
        "ro": "Laptopuri, monitoare și imprimante",
    },
}
_SMALL_PRINT = {
    "en": "Sign in to your account. Your basket is empty. We use cookies, as our privacy policy says. Free delivery.",
    "de": "Melden Sie sich mit Ihrem Konto an. Der Warenkorb ist leer. Wir nutzen Cookies und achten den Datenschutz.",
    "fr": "Connectez-vous à votre compte. Votre panier est vide. Produit noir. Nous utilisons des cookies sur le site.",
    "ro": "Intră în contul tău. Coșul este gol. Folosim cookie-uri și respectăm confidențialitatea. Livrare gratuită.",
}


def shop(name, title, language="en", body=""):
    """A page that has far more small print than words about its goods."""
    markup = f"<html lang={language}><title>{title}</title><h1>{title}</h1>{body}<p>{_SMALL_PRINT[language] * 5}"
    return page_from_markup(markup, f"/pages/{name}.html", f"https://{name}.example/")


def shops(*trades):
    """A shop in each language for each trade. Their hosts, such as s0-de.example, say nothing of the goods."""
    return [
        shop(host(trade, language), title, language) for trade in trades for language, title in TITLES[trade].items()
    ]


def host(trade, language=""):
    return f"s{list(TITLES).index(trade)}-{language}"


def members(analysis):
    """The first labels of the hosts in each cluster, by its label."""
    return {
        each.label: {analysis.interfaces[index].page.host.partition(".")[0] for index in each.members}
        for each in analysis.clusters
    }


def hosts(*trades):
    return {host(trade, language) for trade in trades for language in TITLES[trade]}
