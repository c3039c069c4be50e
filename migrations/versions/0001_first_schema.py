"""The first schema: campaigns, their characters and books, and the journal that can undo any change to them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    """Create every table."""
    op.create_table(
        "campaigns",
        sa.Column("campaign_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("rules", sa.JSON(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", name=op.f("pk_campaigns")),
    )
    op.create_index("ix_campaigns_guild", "campaigns", ["guild_id"], unique=False)
    op.create_table(
        "registrations",
        sa.Column("application_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.Text(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("application_id", name=op.f("pk_registrations")),
    )
    op.create_table(
        "bindings",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("place_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("since", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.CheckConstraint("scope IN ('channel', 'category', 'server')", name=op.f("ck_bindings_scope")),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_bindings_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "scope", "place_id", name=op.f("pk_bindings")),
    )
    op.create_table(
        "camouflage",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("data", sa.JSON(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_camouflage_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "subject_id", name=op.f("pk_camouflage")),
    )
    op.create_table(
        "clocks",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("session", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("scene", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("session_number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("scene_number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("scene_name", sa.Text(), autoincrement=False, nullable=True),
        sa.Column("playing", sa.Boolean(), autoincrement=False, nullable=False),
        sa.CheckConstraint("scene >= 0", name=op.f("ck_clocks_scene")),
        sa.CheckConstraint("scene_number >= 0", name=op.f("ck_clocks_scene_number")),
        sa.CheckConstraint("session >= 0", name=op.f("ck_clocks_session")),
        sa.CheckConstraint("session_number >= 0", name=op.f("ck_clocks_session_number")),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_clocks_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", name=op.f("pk_clocks")),
    )
    op.create_table(
        "fights",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_fights_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", name=op.f("pk_fights")),
    )
    op.create_table(
        "journal",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("token", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("session", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("member_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("action", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("inputs", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("outcome", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("dice", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("before", sa.Text(), autoincrement=False, nullable=True),
        sa.Column("veiled", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("follows", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("joined", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("undone_by", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint("number > 0", name=op.f("ck_journal_number")),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_journal_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "number", name=op.f("pk_journal")),
    )
    op.create_table(
        "members",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("discord_id", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_members_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_members")),
    )
    op.create_index("ix_members_discord", "members", ["discord_id", "campaign_id"], unique=True)
    op.create_table(
        "sheets",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("revision", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("data", sa.Text(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_sheets_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "revision", name=op.f("pk_sheets")),
    )
    op.create_table(
        "trackers",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("message_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_trackers_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", name=op.f("pk_trackers")),
    )
    op.create_table(
        "waits",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("data", sa.JSON(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_waits_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_waits")),
    )
    op.create_table(
        "characters",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("game", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("revision", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("owner_id", sa.Text(), autoincrement=False, nullable=True),
        sa.Column("band", sa.Text(), autoincrement=False, nullable=True),
        sa.Column("hidden", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("away", sa.Boolean(), autoincrement=False, nullable=False),
        sa.CheckConstraint("owner_id IS NULL OR NOT hidden", name=op.f("ck_characters_only_npcs_hide")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "owner_id"],
            ["members.campaign_id", "members.id"],
            name=op.f("fk_characters_campaign_id_owner_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_characters_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_characters")),
    )
    op.create_table(
        "macros",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("slug", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("what", sa.Text(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "member_id"],
            ["members.campaign_id", "members.id"],
            name=op.f("fk_macros_campaign_id_member_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_macros_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "member_id", "slug", name=op.f("pk_macros")),
    )
    op.create_table(
        "seats",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("member_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("gm", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("active_id", sa.Text(), autoincrement=False, nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "member_id"],
            ["members.campaign_id", "members.id"],
            name=op.f("fk_seats_campaign_id_member_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_seats_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "member_id", name=op.f("pk_seats")),
    )
    op.create_table(
        "assessments",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("slug", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("data", sa.JSON(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_assessments_campaign_id_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_assessments_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "character_id", "slug", name=op.f("pk_assessments")),
    )
    op.create_table(
        "bodies",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("condition", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("posture", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("states", sa.JSON(), autoincrement=False, nullable=False),
        sa.Column("crippled", sa.JSON(), autoincrement=False, nullable=False),
        sa.Column("destroyed", sa.JSON(), autoincrement=False, nullable=False),
        sa.Column("days_left", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("fatigue", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("shock", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("next_shock", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("shock_scene", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("aided_scene", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint("days_left >= 0", name=op.f("ck_bodies_days_left")),
        sa.CheckConstraint("fatigue >= 0", name=op.f("ck_bodies_fatigue")),
        sa.CheckConstraint("next_shock >= 0", name=op.f("ck_bodies_next_shock")),
        sa.CheckConstraint("shock <= 8", name=op.f("ck_bodies_most_shock")),
        sa.CheckConstraint("shock >= 0", name=op.f("ck_bodies_shock")),
        sa.CheckConstraint("shock_scene >= 0", name=op.f("ck_bodies_shock_scene")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_bodies_campaign_id_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_bodies_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "character_id", name=op.f("pk_bodies")),
    )
    op.create_table(
        "harm",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("slug", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("light", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("severe", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("overcome", sa.Boolean(), autoincrement=False, nullable=False),
        sa.CheckConstraint("light >= 0", name=op.f("ck_harm_light")),
        sa.CheckConstraint("severe >= 0", name=op.f("ck_harm_severe")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_harm_campaign_id_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_harm_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "character_id", "slug", name=op.f("pk_harm")),
    )
    op.create_table(
        "ledger",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("slug", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("difficult", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("challenging", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("routine", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("advances", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("claims", sa.JSON(), autoincrement=False, nullable=False),
        sa.Column("hours", sa.Double(), autoincrement=False, nullable=False),
        sa.Column("taught_hours", sa.Double(), autoincrement=False, nullable=False),
        sa.Column("teaching", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("npc_teacher", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("cost", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint("advances >= 0", name=op.f("ck_ledger_advances")),
        sa.CheckConstraint("challenging >= 0", name=op.f("ck_ledger_challenging")),
        sa.CheckConstraint("difficult >= 0", name=op.f("ck_ledger_difficult")),
        sa.CheckConstraint("hours >= 0", name=op.f("ck_ledger_hours")),
        sa.CheckConstraint("routine >= 0", name=op.f("ck_ledger_routine")),
        sa.CheckConstraint("taught_hours >= 0", name=op.f("ck_ledger_taught_hours")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_ledger_campaign_id_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_ledger_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "character_id", "slug", name=op.f("pk_ledger")),
    )
    op.create_table(
        "reactions",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("npc_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("data", sa.JSON(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_reactions_campaign_id_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "npc_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_reactions_campaign_id_npc_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_reactions_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "character_id", "npc_id", name=op.f("pk_reactions")),
    )
    op.create_table(
        "sneaks",
        sa.Column("campaign_id", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("data", sa.JSON(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_sneaks_campaign_id_character_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.campaign_id"], name=op.f("fk_sneaks_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "character_id", name=op.f("pk_sneaks")),
    )
