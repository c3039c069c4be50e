"""Every command and button, as a move on one stage. The tests of rights, secrets, undo and help each try them all.

On the stage Ana plays Kestrel and Wren, and Ben plays Brick and Rook. Dee has never played, and Cy is the GM of
another server. The players know of the guards and the Ogre, but not of the foreman or the Mole.
"""

from dataclasses import dataclass

ANYONE = ("Ana", "Ben", "Dee", "Cy", "GM")
PLAYERS = ("Ana", "Ben", "GM")
OWNER = ("Ana", "GM")
ANA = ("Ana",)
GM = ("GM",)


@dataclass(frozen=True)
class Secrets:
    """What the players must not learn. The two sets differ in everything but the outcomes that they lead to."""

    n: int
    word: str
    baton: str
    luck: str
    face: int

    def fill(self, text):
        return text.format(**vars(self), dice=" ".join([str(self.face)] * 30))


SECRETS = (Secrets(40, "Zugzwang", "2d-1", "d10", 3), Secrets(42, "Xylophone", "1d+2", "d12", 4))
HIDDEN_NAME = "Mole"

STAGE = """
/campaign start name:Niyala
/npc add name:guard stats:DX {n}; HT {n}; Per {n}; Res {n}; Shortsword {n}; {word} {n} count:2
/npc add name:foreman stats:DX 9; Wil {n}; Per {n}; Teaching {n}
/npc add name:Mole stats:Per {n}; Wil {n}; {word} {n}; Greed (9)
/luck create name:Ogre concept:{word} luck:{luck} skill:2 npc:True
:as Ben
/luck create name:Rook concept:Soldier luck:d6 skill:4
/char create name:Brick stats:PH 13; Brawling 13; First Aid 12; Fist = Brawling thr cr
:as Ana
/luck create name:Wren concept:Hacker luck:d8 skill:3 cip:6
/luck item name:Rope points:1
/char create name:Kestrel stats:DX 12, IQ 12; Stealth 12; Lockpicking 12; Guns 13; Pistol = Guns 2d pi acc 2 rof 3
/macro save name:haul what:2d+1
:as GM
/damage target:Brick, Kestrel, guard amount:3
/luck harm target:Ogre, Rook amount:3
/campaign set setting:maintenance value:on
/campaign set setting:luck-harm value:Physical, 6, 6, Defeat, recovers 2
/ledger earn skill:Climbing rating:Difficult character:Kestrel
/scene name:The yard
/assess try skill:Lockpicking task:the door character:Kestrel modifier:2
:dice {dice}
/stealth camouflage subject:the van character:Kestrel
/stealth sneak observers:Mole 4m character:Kestrel
/react character:Kestrel npc:Mole
/macro save name:plot what:{word} +{n}
/char set stats:Baton = Shortsword {baton} cr character:guard
/char set stats:IQ 9 character:guard2
:as Cy
:in elsewhere
/char list
? ⚠
/campaign start name:Elsewhere
"""


@dataclass(frozen=True)
class Move:
    """A line, the action that it runs, who may send it (the first of them usually does), and what comes before."""

    action: str
    line: str
    may: tuple
    after: str = ""
    answers: bool = False
    """It answers the change before it, and the two are undone as one."""
    final: bool = False
    """It is not undone."""

    def __str__(self):
        return f"{self.action} {self.line[:50]}"


def command(line, may, after="", **how):
    return Move(" ".join(word for word in line[1:].split()[:2] if ":" not in word), line, may, after, **how)


def button(action, label, may, after, **how):
    return Move(action, f":press {label}", may, after, **how)


DARK = ":dice {dice}\n"
FIGHT = "/combat start who:Kestrel, Brick\n"
BRAWL = FIGHT + "/combat add who:guard\n"
STRUCK = BRAWL + "/attack target:Kestrel character:guard1\n"
ROLLED = ":as Ana\n/roll what:Stealth -2\n"
SECRET = DARK + ":as Ana\n/roll what:Stealth -2 secret:gm\n"
ASSESS = ":as Ana\n/assess try skill:Lockpicking task:the safe\n"
TAIL = DARK + "/stealth shadow subject:Mole character:Kestrel modifier:60\n"
BLANK = ":as Ana\n/char create name:Vex\n"
HEARD = "/stealth camouflage subject:Kestrel modifier:60\n/stealth sneak observers:Mole alert character:Kestrel\n"

MOVES = [
    command("/roll what:3d", ANYONE),
    command("/roll what:Stealth character:Kestrel", OWNER),
    command("/roll what:Stealth character:Kestrel secret:gm", OWNER, DARK),
    command("/roll what:Stealth character:Kestrel secret:me", OWNER),
    command("/roll what:Lockpicking task:the door character:Kestrel", OWNER),
    command("/roll what:Shortsword +{n} note:{word} character:guard1", GM, DARK.replace("{dice}", "3 3 3")),
    command("/roll what:{word} character:Mole secret:gm", GM, DARK),
    command("/contest what:12 against:11", ANYONE),
    command("/contest what:Stealth against:Per opponent:guard1 kind:quick character:Kestrel", OWNER),
    command("/contest what:Guns +40 against:Per opponent:guard1 kind:regular character:Kestrel", OWNER, ":dice 6 6 6"),
    command("/contest what:Stealth against:Per opponent:Mole secret:True character:Kestrel", GM, DARK),
    command("/ask what:Per", GM),
    command("/ask what:Per -{n} secret:True", GM),
    command("/ask what:Per who:Mole secret:True", GM),
    command("/odds what:Stealth character:Kestrel", ANYONE),
    command("/odds what:2d cut target:guard1", GM),
    command("/odds what:12 against:Per opponent:guard1", GM),
    command("/odds what:hard character:Ogre", GM),
    command("/fairness", ANYONE),
    command("/macro save name:creep what:2d", ANYONE),
    command("/macro save name:slam what:{n}d", GM[:1] + ANYONE[:-1]),
    command("/macro list", ANYONE),
    command("/macro delete name:haul", ANA),
    command("/campaign start name:Another", GM, final=True),
    command("/campaign link", GM, ":in lounge"),
    command("/campaign gm user:Dee", GM),
    command("/campaign set setting:approval value:on", GM),
    command("/campaign show", ANYONE),
    command("/campaign export", GM),
    command("/campaign import file:Niyala.hardknocks-campaign.json", GM, "/campaign export", final=True),
    command("/campaign delete", GM),
    command("/session start", GM),
    command("/session end", GM),
    command("/session recap", ANYONE),
    command("/scene", GM),
    command("/undo", OWNER, ":as Ana\n/char set stats:DX 13", final=True),
    command("/undo entry:4", GM, "/undo entry:21\n/undo entry:20", final=True),
    command("/history", ANYONE),
    command("/history entry:20", ANYONE),
    command("/history character:Mole", GM),
    command("/pending", ANYONE, TAIL),
    command("/privacy export", ANYONE),
    command("/privacy delete", ANYONE),
    command("/char create name:Vex stats:DX 11", ANYONE),
    command("/char set stats:DX 13 character:Kestrel", OWNER),
    command("/char set stats:IQ {n} character:guard", GM),
    command("/char remove what:Lockpicking character:Kestrel", OWNER),
    command("/char remove what:{word} character:guard1", GM),
    command("/char tree name:Firearms tier:trunk level:2 attribute:DX character:Kestrel", OWNER),
    command("/char import file:Kestrel.hardknocks.json name:Twin", ANYONE, ":as Ana\n/char export"),
    command("/char import file:Mole.hardknocks.json name:Mole2 npc:True", GM, "/char export character:Mole"),
    command("/char export character:Kestrel", OWNER),
    command("/char export character:guard1", GM),
    command("/char show character:Kestrel", ANYONE),
    command("/char show character:guard1", GM),
    command("/char list", ANYONE),
    command("/char use name:Wren", ANA),
    command("/char delete name:Kestrel", OWNER),
    command("/char delete name:Mole, guard", GM, BRAWL),
    command("/char away character:Kestrel", OWNER),
    command("/char give name:Kestrel user:Dee", OWNER),
    command("/npc add name:{word} stats:DX {n} count:3", GM),
    command("/ledger show character:Kestrel", ANYONE),
    command("/ledger show character:guard1", GM),
    command("/ledger party", ANYONE),
    command("/ledger earn skill:Stealth rating:Difficult character:Kestrel", OWNER),
    command("/ledger advance skill:Climbing character:Kestrel", OWNER),
    command("/ledger study what:Stealth hours:200 teacher:guard1 character:Kestrel", OWNER, ":dice 6 6 6"),
    command("/ledger study what:Stealth hours:200 teacher:foreman character:Kestrel", GM),
    command("/ledger maintain skill:Stealth character:Kestrel", GM, ":dice 6 6 5"),
    command("/ledger coach character:Kestrel", ANYONE),
    command("/ledger coach character:guard1", GM),
    command("/damage target:Kestrel amount:2d cut location:random", GM),
    command("/damage target:guard1 amount:{n} dr:{n}", GM),
    command("/amend entry:12 amount:6", GM),
    command("/status character:party, guard", ANYONE),
    command("/status character:Mole", GM),
    command("/condition target:Kestrel, guard1 set:Reeling add:prone", GM),
    command("/condition target:Mole add:stunned", GM),
    command("/fatigue amount:2 character:Kestrel", OWNER),
    command("/fatigue amount:{face} character:guard1", GM),
    command("/heal steps target:Brick, guard steps:1", GM),
    command("/heal rest days:1 target:party, guard", GM),
    command("/heal aid patient:guard1 character:Kestrel", OWNER, "/condition target:guard1 set:Hurt"),
    command("/attack target:guard1 character:Kestrel", OWNER),
    command("/attack target:guard1 character:Kestrel", OWNER, BRAWL),
    command("/attack target:guard1 character:Kestrel defence:No defence", GM, BRAWL),
    command("/attack target:Kestrel character:guard modifier:{n}", GM, BRAWL),
    command("/defend kind:Dodge retreat:True", OWNER, STRUCK, answers=True),
    command("/combat start who:party, guard surprised:guard2", GM),
    command("/combat add who:foreman", GM, BRAWL),
    command("/combat remove who:guard2, Kestrel", GM, BRAWL),
    command("/combat end", GM, STRUCK),
    command("/combat next", OWNER, BRAWL),
    command("/combat next skip:True", GM, BRAWL + "/combat next"),
    command("/combat show", ANYONE, BRAWL),
    command("/combat manoeuvre kind:Aim character:Kestrel", OWNER, BRAWL),
    command("/combat manoeuvre kind:Move character:guard1", GM, BRAWL),
    command("/stealth sneak observers:Mole alert facing {n}m character:party", GM, DARK),
    command("/stealth sneak observers:Mole alert, Per {n} character:Kestrel open:True", GM),
    command("/stealth recheck observers:Per {n} alert character:Kestrel", GM, DARK),
    command("/stealth camouflage subject:{word} character:Kestrel", GM, DARK),
    command("/stealth spot subject:the van observers:Mole", GM, DARK),
    command("/stealth uncover subject:the van", GM),
    command("/stealth shadow subject:Mole character:Kestrel", GM, DARK),
    command("/react character:party npc:Mole modifier:{n}", GM, DARK),
    command("/influence skill:Diplomacy against:Mole character:Kestrel", GM, DARK),
    command("/assess try skill:Lockpicking task:the safe character:Kestrel", OWNER),
    command("/assess try skill:Lockpicking task:the safe character:Kestrel modifier:-{n} time:{word}", GM + ANA),
    command("/assess list", ANYONE),
    command("/assess clear task:the door", GM),
    command("/luck create name:Moss concept:Noble", ANYONE),
    command("/luck create name:Imp concept:{word} npc:True", GM, DARK),
    command("/luck show character:Wren", ANYONE),
    command("/luck show character:Ogre", GM),
    command("/luck aspect name:Intrusion character:Wren", OWNER),
    command("/luck aspect name:{word} rank:Expert character:Ogre", GM),
    command("/luck gear weapon:B character:Wren", OWNER),
    command("/luck gear load:2 character:Wren", GM),
    command("/luck chance chance:probable character:Wren", OWNER),
    command("/luck chance chance:probable character:Ogre", GM),
    command("/luck act difficulty:hard character:Wren secret:gm", OWNER, DARK),
    command("/luck act difficulty:hard character:Ogre aspect:{word}", GM),
    command("/luck conflict opponent:Ogre character:Wren", OWNER),
    command("/luck attack target:Ogre difficulty:easy character:Wren", OWNER),
    command("/luck attack target:Wren difficulty:easy character:Ogre aspect:{word}", GM),
    command("/luck burn character:Wren", OWNER),
    command("/luck recover character:Wren", OWNER, "/luck burn character:Wren"),
    command("/luck item name:Lamp points:1 chance:very likely character:Wren", OWNER),
    command("/luck drop name:Rope character:Wren", OWNER),
    command("/luck harm target:Ogre amount:{face}", GM, "/luck heal target:Ogre amount:3"),
    command("/luck heal target:Rook, Ogre amount:1", GM),
    command("/luck rest", GM),
    command("/help", ANYONE),
    button("again", "Again", OWNER, ROLLED),
    button("again", "Again", GM, "/roll what:Per character:guard1"),
    button("earn", "Earn", OWNER, ROLLED),
    button("earn-own", "Earn", OWNER, ":as Ana\n/roll what:Stealth -2 times:2"),
    button("advance", "Advance", OWNER, "/ledger show character:Kestrel"),
    button("peek", "Peek", GM, SECRET),
    button("feedback", "Give feedback", GM, SECRET + ":as GM\n:press Peek"),
    button("reveal", "Reveal", GM, "/stealth sneak observers:Mole alert character:Kestrel"),
    button("reveal", "Reveal", GM, "/contest what:Stealth against:Per opponent:guard1 secret:True character:Kestrel"),
    button("undo-press", "Undo", GM, "/damage target:guard1 amount:{n} dr:{n}", final=True),
    button("allow", "Allow", GM, ASSESS, answers=True),
    button("deny", "Deny", GM, ASSESS, answers=True),
    button("assess form", "Set terms", GM, ASSESS),
    Move("assess allow", ":fill modifier:-{n} time:{word}", GM, ASSESS + ":as GM\n:press Set terms", answers=True),
    button("ask-roll", "Roll", OWNER, "/ask what:Per who:Kestrel"),
    button("ask-roll", "Roll", OWNER, "/ask what:Per who:Kestrel modifier:{n} secret:True\n" + DARK),
    button("ask-roll", "Roll", GM, "/ask what:Per who:Mole secret:True\n" + DARK),
    button("attack-menu", "Attack", OWNER, BRAWL),
    button("attack-press", "guard1", OWNER, BRAWL + ":as Ana\n:press Attack"),
    button("defend-press", "No defence", OWNER, STRUCK, answers=True),
    button("combat next", "Next", OWNER, BRAWL),
    Move("combat manoeuvre", ":pick Aim", OWNER, BRAWL),
    button("luck defend", "Defend", OWNER, "/luck attack target:Wren difficulty:easy character:Ogre", answers=True),
    button("shadow-continue", "Continue", GM, TAIL),
    button("shadow-stop", "Stop", GM, TAIL),
    button("stealth search", "Search", GM, HEARD + DARK),
    button("char paste-form", "Paste stats", OWNER, BLANK),
    Move("char paste", ":fill stats:DX 12", ANA, BLANK + ":press Paste stats"),
    button("history-page", "Older", ANYONE, ":as Ana\n/history"),
    button("recall", "Open", ANYONE, FIGHT + ":as Ana\n/pending"),
    button("campaign delete-press", "Confirm", GM, "/campaign delete", final=True),
    button("privacy delete-press", "Confirm", ANYONE, ":as Ana\n/privacy delete", final=True),
]

# These run no action by a line of the console. Autocomplete has tests of its own, and `announce` is offered only
# when the bot may not post, which takes the loopback Discord.
WITHOUT_A_MOVE = {"suggest", "suggest-wide", "suggest-entry", "announce"}

every_move = {"argnames": "move", "argvalues": MOVES, "ids": str}
