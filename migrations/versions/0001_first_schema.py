"""The first schema: campaigns, their characters and books, and the journal that can undo any change to them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    """Create every table."""
    op.create_table(
        "campaigns",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("campaign_id"),
    )
    op.create_index("ix_campaigns_guild", "campaigns", ["guild_id"], unique=False)
    op.create_table(
        "registrations",
        sa.Column("application_id", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("application_id"),
    )
    op.create_table(
        "bindings",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("place_id", sa.BigInteger(), nullable=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("scope IN ('channel', 'category', 'server')", name=op.f("ck_bindings_scope")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "scope", "place_id"),
    )
    op.create_table(
        "camouflage",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "subject"),
    )
    op.create_table(
        "clocks",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("session", sa.Integer(), nullable=False),
        sa.Column("scene", sa.Integer(), nullable=False),
        sa.Column("session_number", sa.Integer(), nullable=False),
        sa.Column("scene_number", sa.Integer(), nullable=False),
        sa.Column("scene_name", sa.Text(), nullable=True),
        sa.Column("playing", sa.Boolean(), nullable=False),
        sa.CheckConstraint("scene >= 0", name=op.f("ck_clocks_scene")),
        sa.CheckConstraint("scene_number >= 0", name=op.f("ck_clocks_scene_number")),
        sa.CheckConstraint("session >= 0", name=op.f("ck_clocks_session")),
        sa.CheckConstraint("session_number >= 0", name=op.f("ck_clocks_session_number")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id"),
    )
    op.create_table(
        "fights",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id"),
    )
    op.create_table(
        "journal",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("session", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("inputs", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("dice", sa.Text(), nullable=False),
        sa.Column("before", sa.Text(), nullable=True),
        sa.Column("veiled", sa.Boolean(), nullable=False),
        sa.Column("follows", sa.Integer(), nullable=True),
        sa.Column("joined", sa.Boolean(), nullable=False),
        sa.Column("undone_by", sa.Integer(), nullable=True),
        sa.CheckConstraint("number > 0", name=op.f("ck_journal_number")),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "number"),
    )
    op.create_table(
        "members",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("discord_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "id"),
    )
    op.create_index("ix_members_discord", "members", ["discord_id", "campaign_id"], unique=True)
    op.create_table(
        "sheets",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("data", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "revision"),
    )
    op.create_table(
        "trackers",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id"),
    )
    op.create_table(
        "waits",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "id"),
    )
    op.create_table(
        "characters",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.Text(), nullable=True),
        sa.Column("band", sa.Text(), nullable=True),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("away", sa.Boolean(), nullable=False),
        sa.CheckConstraint("owner_id IS NULL OR NOT hidden", name=op.f("ck_characters_only_npcs_hide")),
        sa.ForeignKeyConstraint(["campaign_id", "owner_id"], ["members.campaign_id", "members.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "id"),
    )
    op.create_table(
        "macros",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Text(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("what", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "member_id"], ["members.campaign_id", "members.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "member_id", "slug"),
    )
    op.create_table(
        "seats",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Text(), nullable=False),
        sa.Column("gm", sa.Boolean(), nullable=False),
        sa.Column("active_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "member_id"], ["members.campaign_id", "members.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "member_id"),
    )
    op.create_table(
        "assessments",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"], ["characters.campaign_id", "characters.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "character_id", "slug"),
    )
    op.create_table(
        "bodies",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), nullable=False),
        sa.Column("condition", sa.Text(), nullable=False),
        sa.Column("posture", sa.Text(), nullable=False),
        sa.Column("states", sa.JSON(), nullable=False),
        sa.Column("crippled", sa.JSON(), nullable=False),
        sa.Column("destroyed", sa.JSON(), nullable=False),
        sa.Column("days_left", sa.Integer(), nullable=False),
        sa.Column("fatigue", sa.Integer(), nullable=False),
        sa.Column("shock", sa.Integer(), nullable=False),
        sa.Column("next_shock", sa.Integer(), nullable=False),
        sa.Column("shock_scene", sa.Integer(), nullable=False),
        sa.Column("aided_scene", sa.Integer(), nullable=True),
        sa.CheckConstraint("days_left >= 0", name=op.f("ck_bodies_days_left")),
        sa.CheckConstraint("fatigue >= 0", name=op.f("ck_bodies_fatigue")),
        sa.CheckConstraint("next_shock >= 0", name=op.f("ck_bodies_next_shock")),
        sa.CheckConstraint("shock <= 8", name=op.f("ck_bodies_most_shock")),
        sa.CheckConstraint("shock >= 0", name=op.f("ck_bodies_shock")),
        sa.CheckConstraint("shock_scene >= 0", name=op.f("ck_bodies_shock_scene")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"], ["characters.campaign_id", "characters.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "character_id"),
    )
    op.create_table(
        "harm",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("light", sa.Integer(), nullable=False),
        sa.Column("severe", sa.Integer(), nullable=False),
        sa.Column("overcome", sa.Boolean(), nullable=False),
        sa.CheckConstraint("light >= 0", name=op.f("ck_harm_light")),
        sa.CheckConstraint("severe >= 0", name=op.f("ck_harm_severe")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"], ["characters.campaign_id", "characters.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "character_id", "slug"),
    )
    op.create_table(
        "ledger",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("difficult", sa.Integer(), nullable=False),
        sa.Column("challenging", sa.Integer(), nullable=False),
        sa.Column("routine", sa.Integer(), nullable=False),
        sa.Column("advances", sa.Integer(), nullable=False),
        sa.Column("claims", sa.JSON(), nullable=False),
        sa.Column("hours", sa.Double(), nullable=False),
        sa.Column("taught_hours", sa.Double(), nullable=False),
        sa.Column("teaching", sa.Integer(), nullable=True),
        sa.Column("cost", sa.Integer(), nullable=True),
        sa.CheckConstraint("advances >= 0", name=op.f("ck_ledger_advances")),
        sa.CheckConstraint("challenging >= 0", name=op.f("ck_ledger_challenging")),
        sa.CheckConstraint("difficult >= 0", name=op.f("ck_ledger_difficult")),
        sa.CheckConstraint("hours >= 0", name=op.f("ck_ledger_hours")),
        sa.CheckConstraint("routine >= 0", name=op.f("ck_ledger_routine")),
        sa.CheckConstraint("taught_hours >= 0", name=op.f("ck_ledger_taught_hours")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"], ["characters.campaign_id", "characters.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "character_id", "slug"),
    )
    op.create_table(
        "reactions",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), nullable=False),
        sa.Column("npc_id", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"], ["characters.campaign_id", "characters.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "npc_id"], ["characters.campaign_id", "characters.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "character_id", "npc_id"),
    )
    op.create_table(
        "sneaks",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"], ["characters.campaign_id", "characters.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.campaign_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("campaign_id", "character_id"),
    )
