from django.db import migrations

# A trigger, so that cascades and bulk deletes close sockets as surely as signing out does.
CREATE = """
CREATE OR REPLACE FUNCTION announce_ended_session() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('blackletter', 'user:' || OLD.user_id);
    RETURN NULL;
END $$;
CREATE TRIGGER announce_ended_session AFTER DELETE ON accounts_session
    FOR EACH ROW WHEN (OLD.user_id IS NOT NULL) EXECUTE FUNCTION announce_ended_session();
"""


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [migrations.RunSQL([CREATE], "DROP FUNCTION announce_ended_session CASCADE")]
