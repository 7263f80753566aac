"""Skills, as someone would speak of them."""

from muster.english import with_article
from muster.flavour.kit import weapon_of

# What one who has each skill is.
TRADES = {
    "Admin": "administrator",
    "Battle Ball": "Battle Ball player",
    "Blade": "hand with a blade",
    "Brawling": "brawler",
    "Bribery": "greaser of palms",
    "Broker": "dealer",
    "Combat Engineering": "field engineer",
    "Communications": "signaller",
    "Computer": "programmer",
    "Demolitions": "hand with explosives",
    "E&E": "escape artist",
    "Electronics": "electronics technician",
    "FA Gunnery": "gunner",
    "Forgery": "forger",
    "Forward Observer": "spotter for the guns",
    "Gun Combat": "shot",
    "Gunnery": "ship's gunner",
    "Heavy Weapons": "hand with heavy weapons",
    "Instruction": "instructor",
    "Interrogation": "interrogator",
    "Leader": "leader",
    "Legal": "barrack-room lawyer",
    "Liaison": "go-between",
    "Mechanical": "mechanic",
    "Medical": "medic",
    "Pistol": "pistol shot",
    "Recon": "scout",
    "Recruiting": "recruiter",
    "Ship's Boat": "boat pilot",
    "Streetwise": "guide to the wrong side of town",
    "Survival": "hand at living off the land",
    "Tactics": "tactician",
    "Theft": "thief",
    "Vacc Suit": "hand in a vacc suit",
    "Vehicle": "driver",
    "Zero-G": "fighter in free fall",
}
# What a first level teaches one to do.
KNACKS = {
    "Admin": "fill in forms",
    "Battle Ball": "play Battle Ball",
    "Combat Engineering": "bridge a ditch",
    "Communications": "work a radio",
    "Computer": "get sense out of a computer",
    "Demolitions": "blow things up",
    "Electronics": "trace a fault in a circuit",
    "FA Gunnery": "lay a field gun",
    "Forward Observer": "call down fire",
    "Gun Combat": "shoot",
    "Heavy Weapons": "handle the heavy weapons",
    "Legal": "quote military law",
    "Liaison": "be civil to outsiders",
    "Mechanical": "strip an engine",
    "Medical": "stop a bleed",
    "Recon": "see without being seen",
    "Survival": "live off the land",
    "Vacc Suit": "trust a vacc suit",
    "Vehicle": "drive",
    "Zero-G": "fight in free fall",
}
SHADY = {"Bribery": "bribery", "Forgery": "forgery", "Interrogation": "interrogation", "Theft": "theft"}
# By level. Any higher one is "legendary".
PRAISE = {2: "capable", 3: "first-rate", 4: "formidable", 5: "superb", 6: "extraordinary"}
FLYERS = {"Grav": "grav pilot", "Helicopter": "helicopter pilot", "Watercraft": "boat handler"}


def mastery(skill: str, level: int, specialty: str | None) -> str:
    """As in "a first-rate shot with a laser rifle", for a level of 2 or more."""
    trade = TRADES.get(skill, f"hand at {skill}")
    if specialty and skill == "Vehicle":
        trade = FLYERS.get(specialty, trade)
    elif specialty and skill in ("Gun Combat", "Heavy Weapons", "Blade"):
        trade = f"{trade.partition(' ')[0]} with {with_article(weapon_of(specialty).lower())}"
    return with_article(f"{PRAISE.get(level, 'legendary')} {trade}")
