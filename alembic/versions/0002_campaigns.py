"""One lock for each root, and a record of what people have changed in generated locations and edges.

It runs with the search path set to the project's schema, which each function pins for itself.
"""

from alembic import op

revision = "0002"
down_revision = "0001"

TABLES = """
ALTER TABLE locations ADD needs_map boolean NOT NULL DEFAULT true;
-- Players' room numbers skip the secret siblings before them.
CREATE INDEX locations_secret_numbers ON locations (parent_id, number) WHERE secret;
ALTER TABLE location_edges ADD as_generated jsonb;

-- No generator has ever closed an edge or given it attributes, so people did.
UPDATE location_edges SET as_generated =
    CASE WHEN closed THEN '{"closed": false}'::jsonb ELSE '{}' END
    || CASE WHEN attributes <> '{}' THEN '{"attributes": {}}'::jsonb ELSE '{}' END
WHERE owner_id IS NOT NULL AND (closed OR attributes <> '{}');

-- A row stands for a generated place (key, name, kind, number and position) or for a generated edge (its two
-- ends and kind) that a person has taken off the map of owner_id.
CREATE TABLE location_removals (
    owner_id bigint NOT NULL CONSTRAINT location_removals_owner_id_fkey REFERENCES locations ON DELETE CASCADE,
    kind text NOT NULL,
    key text,
    name text,
    number integer,
    map_x double precision,
    map_y double precision,
    from_location_id bigint
        CONSTRAINT location_removals_from_location_id_fkey REFERENCES locations ON DELETE CASCADE,
    to_location_id bigint CONSTRAINT location_removals_to_location_id_fkey REFERENCES locations ON DELETE CASCADE,
    CONSTRAINT location_removals_place_or_edge CHECK (
        (num_nonnulls(key, name), num_nonnulls(from_location_id, to_location_id)) IN ((2, 0), (0, 2)))
);
-- Logical replication refuses to delete from a table whose rows it cannot identify.
ALTER TABLE location_removals REPLICA IDENTITY FULL;
CREATE INDEX location_removals_owner ON location_removals (owner_id);
CREATE INDEX location_removals_from ON location_removals (from_location_id);
CREATE INDEX location_removals_to ON location_removals (to_location_id);

-- Every role that could use the tree before can use the new table in the same way.
DO $$ DECLARE given record; BEGIN
    FOR given IN SELECT acl.* FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner))) acl
                 WHERE oid = 'locations'::regclass LOOP
        EXECUTE format('GRANT %s ON location_removals TO %s', given.privilege_type,
            CASE given.grantee WHEN 0 THEN 'PUBLIC' ELSE given.grantee::regrole::text END);
    END LOOP;
END $$;

-- An INSERT draws its id without a grant on the sequence. This does the same for rows that point at each other.
CREATE FUNCTION locations_new_ids(count integer) RETURNS bigint[]
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
    sequence regclass := pg_get_serial_sequence('locations', 'id');
BEGIN
    IF NOT has_table_privilege(coalesce(nullif(current_setting('role'), 'none'), session_user),
                               'locations', 'INSERT') THEN
        RAISE insufficient_privilege USING MESSAGE = 'permission denied for table locations';
    END IF;
    RETURN ARRAY(SELECT nextval(sequence) FROM generate_series(1, count));
END $$;
"""

# Row locks cannot keep paths true when an insert races a move, so an advisory lock stands for the shape of
# each root's tree: shared by inserts, and exclusive for a move or a change of slug. Roots are spread over
# 4,093 locks, so that a transaction which writes to very many cannot fill the server's lock table.
LOCKS = """
DROP TRIGGER locations_hold ON locations;
DROP TRIGGER locations_claim ON locations;
DROP TRIGGER location_edges_hold ON location_edges;
DROP FUNCTION locations_lock, locations_hold_shape, locations_claim_shape;

CREATE FUNCTION locations_lock_roots(ids bigint[], exclusive boolean) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
DECLARE
    tree integer := 'locations'::regclass::oid::integer;
    held integer[] := '{}';
    wanted integer[];
    lock integer;
BEGIN
    -- While this waits for a lock, a move may carry a location to another root, so it looks again.
    LOOP
        wanted := ARRAY(
            SELECT DISTINCT 1819239283 + abs(path[1] % 4093) FROM locations WHERE id = ANY (ids) ORDER BY 1);
        EXIT WHEN wanted <@ held;
        FOREACH lock IN ARRAY wanted LOOP
            IF exclusive THEN PERFORM pg_advisory_xact_lock(tree, lock);
            ELSE PERFORM pg_advisory_xact_lock_shared(tree, lock);
            END IF;
        END LOOP;
        held := held || wanted;
    END LOOP;
END $$;

-- A waiting move holds up every later insert under its roots, so it gives up soon.
CREATE FUNCTION locations_claim_roots(ids bigint[]) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT SET lock_timeout = '3s' AS $$
BEGIN
    PERFORM locations_lock_roots(ids, true);
END $$;

-- The path of a location, which stays true until the transaction ends. The root that was locked last is
-- remembered, so that a bulk insert reads each path once.
CREATE FUNCTION locations_held_path(location_id bigint, OUT path bigint[], OUT address text)
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    LOOP
        SELECT l.path, l.address INTO path, address FROM locations l WHERE l.id = location_id;
        EXIT WHEN path IS NULL
            OR current_setting('locations.held_root', true) = concat('locations'::regclass::oid, ' ', path[1]);
        PERFORM locations_lock_roots(path[1:1], false);
        PERFORM set_config('locations.held_root', concat('locations'::regclass::oid, ' ', path[1]), true);
    END LOOP;
END $$;

CREATE FUNCTION locations_claim() RETURNS trigger
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM locations_claim_roots(ARRAY[OLD.id, NEW.parent_id]);
    RETURN NEW;
END $$;

CREATE TRIGGER locations_claim BEFORE UPDATE OF parent_id, slug ON locations
    FOR EACH ROW WHEN (NEW.parent_id IS DISTINCT FROM OLD.parent_id OR NEW.slug <> OLD.slug)
    EXECUTE FUNCTION locations_claim();
"""

# Sequential scans are off because a plan cached while the table was tiny would outlive that state.
# Above READ COMMITTED a snapshot may predate a move: locking the rows read turns that into an error.
# An update that leaves a row where it is takes no lock: a move that matters to it will rewrite it afterwards.
PATHS = """
CREATE OR REPLACE FUNCTION locations_place() RETURNS trigger
LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
DECLARE
    parent record;
BEGIN
    IF NEW.parent_id IS NULL THEN
        NEW.path := ARRAY[NEW.id];
        NEW.address := NEW.slug;
        RETURN NEW;
    END IF;
    IF TG_OP = 'INSERT' THEN parent := locations_held_path(NEW.parent_id);
    ELSE SELECT path, address INTO parent FROM locations WHERE id = NEW.parent_id;
    END IF;
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        PERFORM FROM locations WHERE id = NEW.parent_id FOR SHARE;
    END IF;
    IF parent.path IS NULL THEN
        RAISE foreign_key_violation USING CONSTRAINT = 'locations_parent_id_fkey',
            MESSAGE = format('The parent of %s, location %s, does not exist.', NEW.name, NEW.parent_id);
    ELSIF cardinality(parent.path) >= 64 THEN
        RAISE check_violation USING CONSTRAINT = 'locations_depth',
            MESSAGE = format('%s would lie 65 levels deep, and the limit is 64.', NEW.name);
    END IF;
    NEW.path := parent.path || NEW.id;
    NEW.address := parent.address || '/' || coalesce(NEW.slug, '');
    RETURN NEW;
END $$;

CREATE OR REPLACE FUNCTION location_edges_scope() RETURNS trigger
LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
DECLARE
    a bigint[];
    b bigint[];
    shared integer := 0;
BEGIN
    IF (NEW.from_location_id, NEW.to_location_id) IS DISTINCT FROM (OLD.from_location_id, OLD.to_location_id) THEN
        a := (locations_held_path(NEW.from_location_id)).path;
        b := (locations_held_path(NEW.to_location_id)).path;
    ELSE
        SELECT (SELECT path FROM locations WHERE id = NEW.from_location_id),
               (SELECT path FROM locations WHERE id = NEW.to_location_id) INTO a, b;
    END IF;
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        PERFORM FROM locations WHERE id IN (NEW.from_location_id, NEW.to_location_id) FOR SHARE;
    END IF;
    WHILE a[shared + 1] = b[shared + 1] LOOP shared := shared + 1; END LOOP;
    NEW.scope_id := coalesce(a[shared], 0);
    NEW.through := nullif(a[shared + 1 : cardinality(a) - 1] || b[shared + 1 : cardinality(b) - 1], '{}');
    RETURN NEW;
END $$;
"""

# Every write is a person's, unless its transaction has set locations.writer to 'generator'.
PEOPLES_WORK = """
CREATE FUNCTION locations_by_hand() RETURNS boolean LANGUAGE sql STABLE
RETURN current_setting('locations.writer', true) IS DISTINCT FROM 'generator';

CREATE OR REPLACE FUNCTION locations_revise() RETURNS trigger
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    changed boolean := NEW.filled_at IS DISTINCT FROM OLD.filled_at OR
        (NEW.parent_id, NEW.slug, NEW.name, NEW.kind, NEW.description, NEW.number, NEW.map_x, NEW.map_y,
         NEW.attributes, NEW.secret, NEW.needs_map) IS DISTINCT FROM
        (OLD.parent_id, OLD.slug, OLD.name, OLD.kind, OLD.description, OLD.number, OLD.map_x, OLD.map_y,
         OLD.attributes, OLD.secret, OLD.needs_map);
BEGIN
    IF NEW.id <> OLD.id THEN
        RAISE check_violation USING CONSTRAINT = 'locations_fixed_id', MESSAGE = 'The id of a location never changes.';
    END IF;
    IF NEW.owner_id IS NULL AND OLD.owner_id IS NOT NULL THEN NEW.key := NULL; END IF;
    IF NOT changed THEN changed := NEW.representation_data IS DISTINCT FROM OLD.representation_data; END IF;
    IF changed AND locations_by_hand() THEN NEW.edited := true; END IF;
    IF changed OR NEW.locked <> OLD.locked THEN
        NEW.revision := OLD.revision + 1;
        NEW.updated_at := now();
    ELSE
        NEW.revision := OLD.revision;
    END IF;
    RETURN NEW;
END $$;

CREATE OR REPLACE TRIGGER locations_revise BEFORE UPDATE OF
    id, parent_id, slug, name, kind, description, number, map_x, map_y, representation_data, filled_at,
    owner_id, attributes, secret, locked, revision, needs_map
    ON locations FOR EACH ROW EXECUTE FUNCTION locations_revise();

-- as_generated holds the generator's value of each column that a person has changed, and is null if there is none.
CREATE FUNCTION location_edges_revise() RETURNS trigger
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    written jsonb := to_jsonb(NEW);
BEGIN
    IF (NEW.from_location_id, NEW.to_location_id) <> (OLD.from_location_id, OLD.to_location_id) THEN
        NEW.owner_id := NULL;  -- It no longer follows the generator's map, so it is now a link made by hand.
    END IF;
    SELECT jsonb_object_agg(key, value) INTO NEW.as_generated
    FROM jsonb_each(to_jsonb(OLD) || coalesce(OLD.as_generated, '{}'))
    WHERE key IN ('travel_cost', 'kind', 'distance_m', 'secret', 'closed', 'attributes')
        AND value <> written -> key AND NEW.owner_id IS NOT NULL;
    RETURN NEW;
END $$;

CREATE TRIGGER location_edges_revise BEFORE UPDATE OF
    from_location_id, to_location_id, travel_cost, kind, distance_m, secret, closed, attributes, owner_id
    ON location_edges FOR EACH ROW WHEN (OLD.owner_id IS NOT NULL AND locations_by_hand())
    EXECUTE FUNCTION location_edges_revise();

-- What goes together with its owner, or with one of its ends, leaves no record. These functions run with their
-- owner's rights, so that a writer needs no grant on location_removals.
CREATE FUNCTION locations_removed() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
BEGIN
    INSERT INTO location_removals (owner_id, kind, key, name, number, map_x, map_y)
    SELECT id, OLD.kind, OLD.key, OLD.name, OLD.number, OLD.map_x, OLD.map_y
    FROM locations WHERE id = OLD.owner_id FOR KEY SHARE;
    RETURN NULL;
END $$;

CREATE FUNCTION location_edges_removed() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT SET enable_seqscan = off SET jit = off AS $$
BEGIN
    INSERT INTO location_removals (owner_id, kind, from_location_id, to_location_id)
    SELECT owner.id, OLD.kind, a.id, b.id FROM locations owner, locations a, locations b
    WHERE (owner.id, a.id, b.id) = (OLD.owner_id, OLD.from_location_id, OLD.to_location_id) FOR KEY SHARE;
    RETURN NULL;
END $$;

CREATE TRIGGER locations_removed AFTER DELETE ON locations
    FOR EACH ROW WHEN (OLD.key IS NOT NULL AND locations_by_hand())
    EXECUTE FUNCTION locations_removed();
CREATE TRIGGER locations_disowned AFTER UPDATE OF owner_id ON locations
    FOR EACH ROW WHEN (OLD.key IS NOT NULL AND NEW.owner_id IS NULL AND locations_by_hand())
    EXECUTE FUNCTION locations_removed();
CREATE TRIGGER location_edges_removed AFTER DELETE ON location_edges
    FOR EACH ROW WHEN (OLD.owner_id IS NOT NULL AND pg_trigger_depth() = 0 AND locations_by_hand())
    EXECUTE FUNCTION location_edges_removed();
"""

UNDO = """
DROP FUNCTION locations_new_ids, locations_lock_roots, locations_claim_roots, locations_held_path, locations_claim,
    locations_place, locations_moved, location_edges_scope, locations_by_hand, locations_revise,
    location_edges_revise, locations_removed, location_edges_removed CASCADE;
DROP TABLE location_removals;
DROP INDEX locations_secret_numbers;
ALTER TABLE locations DROP needs_map;
ALTER TABLE location_edges DROP as_generated;
"""


def _run(*scripts: str) -> None:
    for script in scripts:
        op.execute(script.replace(":", r"\:"))


def upgrade() -> None:
    _run(TABLES, LOCKS, PATHS, PEOPLES_WORK)


def downgrade() -> None:
    scripts = op.get_context().script
    assert scripts is not None
    first = scripts.get_revision(down_revision).module
    _run(UNDO, first.LOCKS, first.PATHS, first.REVISIONS, first.SCOPES)
