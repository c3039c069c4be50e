"""Autocomplete. Enter takes the first suggestion, so it must be what was meant."""

import pytest


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("/roll what:ste", "Stealth"),
        ("/roll what:ste -2", "Stealth -2"),
        ("/roll what:stelth", "Stealth"),
        ("/roll what:ST", "ST"),
        ("/roll what:will", "Will"),
        ("/roll what:sw+1", "sw+1"),
        ("/roll what:thr-1 imp", "thr-1 imp"),
        ("/roll what:3d", "3d"),
        ("/roll what:12 -2", "12 -2"),
        ("/roll what:swim", "Swimming"),
        ("/roll what:DX time:x3", "x30"),
        ("/damage target:Kes", "Kestrel"),
        ("/damage target:Kestrel, br", "Kestrel, Brick"),
        ("/damage target:Brick type:pi", "pi"),
        ("/stealth sneak observers:bri alert 4m", "Brick alert 4m"),
        ("/stealth sneak observers:Brick 2m, Per 12 nose", "Brick 2m, Per 12 nose"),
        ("/stealth camouflage subject:rick", "rick"),
        ("/ledger study what:Fit", "Fit"),
        ("/ledger study what:Stealth teacher:12", "12"),
        ("/campaign set setting:earn-rate value:sk", "skill-session"),
        ("/attack character:Kestrel weapon:", "Pistol"),
        ("/help topic:dam", "damage"),
    ],
)
async def test_the_first_suggestion(party, line, first):
    assert (await party.send(f":suggest {line}")).to("GM").splitlines()[0] == first


async def test_a_players_own_skills_come_before_the_standard_ones(party):
    found = (await party.send(":suggest /roll what:", "Ana")).to("Ana").splitlines()
    assert (found[:3], len(found)) == (["Stealth", "Lockpicking", "Guns"], 25)


async def test_a_player_is_offered_only_the_characters_that_they_may_act_for(party):
    assert (await party.send(":suggest /roll what:DX character:", "Ana")).to("Ana") == "Kestrel"


async def test_a_suggestion_too_long_for_discord_is_left_out(party):
    await party.play(f"/npc add name:{'a' * 60}\n/npc add name:{'b' * 60}")
    found = (await party.send(f":suggest /damage target:{'a' * 60}, ")).to("GM").splitlines()
    assert found
    assert max(map(len, found)) <= 100


async def test_with_no_campaign_there_is_nothing_to_suggest_and_no_error(game):
    for line in ("/roll what:ste", "/damage target:a", "/macro delete name:", "/campaign link name:"):
        assert (await game.send(f":suggest {line}")).to("GM") == ""
