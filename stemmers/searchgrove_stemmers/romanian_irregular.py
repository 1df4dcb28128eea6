"""What Romanian's rules do not cover: irregular words, changing roots, and roots that only look inflected.

All is spelled without diacritics. In each group the first word is the stem that stands for the others.
"""

# Whole forms of the irregular verbs and nouns, and of those too short to peel.
_PARADIGMS = """
fi sunt sint esti este e suntem sunteti eram erai era erati erau fui fu fuse fusese fusesem fusesera fost fiind fiu fie
    fim fiti
avea am ai are avem aveti au aveam aveai aveati aveau avu avura avuse avusese avusesera avut avuta avute avand aiba
vrea vreau vrei vrem vreti vru vruse vrut vrand
da dau dai dam dati dea dadea dadeam dadeau dadu dadura daduse dadusera dat dand dandu
sta stau stai stam statea stateam stateau statu statuse stand
lua iau iei ia luam luati luau luara luase luat luata luate luand luandu
bea beau bei bem beti bau bause baut band
sti stiu stii stie stim stiti stia stiam stiai stiau stiut stiuta stiind
cre crea creez creezi creeaza creeze cream creati creat creata create creand
ven vine
cad cazu cazuse cazut cazuta cazuti cazute cazand
zi ziua zile zilei zilele zilelor
stea steaua stele stelei stelele stelelor
copil copii copiii copiilor
cal cai caii cailor
tata tatal tatalui
sora surori surorii surorile surorilor
ou oul oului oua ouale oualor
leu leul leului lei leii leilor
zeu zeul zeului zei zeii zeilor
an anul anului ani anii anilor
apa ape apei apele apelor
ora ore orei orele orelor
usa usi usii usile usilor
"""

# Roots whose vowel or last consonant changes.
_CHANGING_ROOTS = """
om oamen; cap capet; man main; fat fet; mas mes; var ver; pan pen; numar numer; tanar tiner; sambat sambet
cuvant cuvint; sfant sfint; viat viet; piat piet; piatr pietr; iarb ierb; iarn iern; baiat baiet; suprafat suprafet
comand comenz; dovad dovez doved; livad livez; gramad gramez; zapad zapez; strad straz; tabar taber; camas cames
put pot poat; juc joc joac; rug rog roag; purt poart; mur mor moar; zbur zbor zboar; turn toarn
masur masor masoar; desfasur desfasor desfasoar; inconjur inconjor inconjoar; strecur strecor strecoar
invat invet; spal spel; apas apes; lepad leapad leped; insel inseal insal; asez asaz aseaz; manc mananc mananc
ved vad vaz; cred crez cread; aud auz; vand vind vanz vinz; scad scaz; sed sez sad; pierd piard pierz; iert iart
cresc crest creasc; cunosc cunoast cunoasc cunost; recunosc recunoast recunoasc recunost; nasc nast; broasc broast
deven devin; reven revin; proven provin; interven intervin; preven previn; conven convin
preved prevad prevaz; prel prei; rel rei; raman ramas; scot scoat scos scoas; merg mearg mers; sterg stearg sters
aleg aleag ales aleas; culeg culeag cules culeas; inteleg inteleag inteles inteleas; ard ars; zic zis
sparg spart; coc coac copt coapt; fierb fiarb fiert fiart; intorc intoarc intors intoars; ucid ucis; decid decis
"""

# Verbs whose participle changes the root, with the prefixes that they take. A hyphen stands for none.
_VERB_FAMILIES = {
    "pun pus": "- a com de descom dis ex im o presu pro ras re s su supra trans",
    "duc dus": "- a con de in intro pro re repro se tra",
    "scri scr scris": "- de in pre sub tran",
    "mit mis": "ad com compro de e o per pro re trans tri",
    "trag tras": "- a dis ex re sus",
    "chid chis": "con des in redes",
    "clud clus": "ex in",
    "rup rupt": "- co intre",
    "prind prins": "- a cu de des intre sur",
    "tind tins": "- des ex in pre",
    "ing ins": "at conv dist imp inv n resp st",
    "und uns": "asc coresp patr rasp t",
    "ung uns": "aj",
    "ang ans": "constr fr infr pl restr str",
    "curg curs": "de par re s",
}

# Roots that end like an article, a plural or a verb, and would meet another word if peeled, or lose their own forms.
_WHOLE_ROOTS = """
model hotel nivel tunel apel castel cartel tabel panel colonel duel fidel paralel rebel pastel
copil mobil civil profil stabil util textil fosil fertil facil fragil abil exil april pupil
calcul capsul formul celul regul consul articul particul circul stimul insul pendul anul
cultur natur figur armur padur singur sigur asigur procedur caldur factur tortur statur vultur centur cenzur
aparat barbat palat pacat salat senat mandat pirat soldat avocat climat format sanat
credit limit spirit merit debit circuit granit vizit orbit profit
minut statut institut debut tribut salut disput recrut
vitez protez chinez
sistem regim maxim minim optim ultim intim legitim anonim sinonim extrem suprem islam reclam exprim
protest manifest arest modest onest povest contest
poet peret atlet profet secret concret complet discret planet pachet proiect
"""


def _stems(groups: list[list[str]]) -> dict[str, str]:
    return {word: group[0] for group in groups for word in group}


FORMS = _stems([line.split() for line in _PARADIGMS.replace("\n    ", " ").splitlines()])
ROOTS = _stems(
    [[root] for root in _WHOLE_ROOTS.split()]
    + [group.split() for group in _CHANGING_ROOTS.replace("\n", ";").split(";")]
    + [
        [prefix.strip("-") + root for root in roots.split()]
        for roots, prefixes in _VERB_FAMILIES.items()
        for prefix in prefixes.split()
    ]
)
