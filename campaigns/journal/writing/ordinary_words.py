"""Words that are often somebody's or something's name, and more often not."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the some any no each every one another his their its our my your")
TITLES = _words(
    "dr doc doctor mr mrs ms miss mistress master sir dame lady lord brother sister father mother friar "
    "old young little big captain capt sergeant sgt corporal cpl lieutenant lt private pvt commander chief "
    "ensign officer engineer agent widow goodwife squire knight elder abbot abbess mayor sheriff "
    "king queen prince princess baron baroness duke duchess count saint st professor prof aunt uncle granny"
)
SMALL_WORDS = DETERMINERS | _words(
    "i me we us you he she it they him her them this that these those who what why how when where which "
    "and or but so if as then than not yes now here there all both none nobody someone something nothing "
    "of in on at to by for from with into out up down off over under about after before "
    "am is are was were be been do does did has have had can could would should shall must"
)
PLACES = _words(
    "door gate well room hall stair stairs road path river lake pool hill wood woods forest field camp "
    "village house inn shop market bridge hold deck bay pit cave tunnel passage corridor cell kitchen garden "
    "yard lift hatch airlock ship station"
)
# Lower-case names that end in one of these are kinds of place, and take "the".
KINDS_OF_PLACE = PLACES | _words(
    "crypt barrow tomb mill tower chapel church temple shrine cellar vault chamber library ruin ruins ford "
    "marsh swamp glade clearing tavern castle keep mine caves dungeon galley lab medbay cockpit hangar "
    "quarters reactor dock docks colony wreck entrance"
)
ORDINARY = (SMALL_WORDS | TITLES | PLACES) | _words(
    # Given names and nicknames.
    "will may rose mark hope bill grant chase pat rob sue drew wade dawn ash art ray guy jack frank faith "
    "grace joy chance miles nick don eve lance max reed rich sandy skip stone summer autumn winter spring "
    "amber bear buck chuck clay crystal dusty echo flint ford jade march mercy moss patience pearl red ruby "
    "rusty scout shadow sky slim spike storm thorn tiny violet lucky bolt bones frost black white grey gray "
    "green blue brown gold golden silver iron dark pale great long short "
    "copper brass bronze steel glass hollow broken lost hidden cold wild high low first last true half "
    # People and creatures.
    "man woman child boy girl stranger cook guard keeper pilot priest driver friend enemy party crew warden "
    "company thing creature monster beast dog cat rat bat horse mule spider snake bird fish dead "
    # Places.
    "steps wall floor roof window way sea town city home hole boat "
    "north south east west left right top bottom inside outside end edge deep place ground space "
    # Things.
    "key box book map note letter ring sword knife bow staff shield lamp light torch rope bell cup bag "
    "chest coin stick fire water air earth blood bone body head hand eye heart face voice mist fog rain "
    "wind sun moon star night day time turn round watch sleep rest death life fear panic luck truth "
    "signal sound song sign secret plan deal job order law magic spell curse dream treasure clue"
)
