SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE FUNCTION public.location_edges_record_inserts() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    PERFORM locations_change(ARRAY(SELECT path[1] FROM locations WHERE id IN (from_location_id, to_location_id)))
    FROM inserted WHERE scope_id = 0;
    INSERT INTO location_change_entries (change_id, table_name, row_id, operation, implied, ids, facts)
    SELECT locations_change(a.path[1:1]), 'location_edges', e.id, 'INSERT', false, a.path || b.path,
        jsonb_build_object('kind', e.kind, 'secret', e.secret, 'from_location_id', e.from_location_id,
                           'to_location_id', e.to_location_id, 'owner_id', e.owner_id, 'names', ARRAY[a.name, b.name])
    FROM inserted e, LATERAL (SELECT path, name FROM locations WHERE id = e.from_location_id OFFSET 0) a,
        LATERAL (SELECT path, name FROM locations WHERE id = e.to_location_id OFFSET 0) b;
    RETURN NULL;
END $$;

CREATE FUNCTION public.location_edges_removed() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    INSERT INTO location_removals (owner_id, kind, from_location_id, to_location_id)
    SELECT owner.id, OLD.kind, a.id, b.id FROM locations owner, locations a, locations b
    WHERE (owner.id, a.id, b.id) = (OLD.owner_id, OLD.from_location_id, OLD.to_location_id) FOR KEY SHARE;
    RETURN NULL;
END $$;

CREATE FUNCTION public.location_edges_revise() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$
DECLARE
    written jsonb := to_jsonb(NEW);
BEGIN
    IF (NEW.from_location_id, NEW.to_location_id) <> (OLD.from_location_id, OLD.to_location_id) THEN
        NEW.owner_id := NULL;  -- It no longer follows the generator's map, so it is now a link made by hand.
    END IF;
    SELECT jsonb_object_agg(key, value) INTO NEW.as_generated
    FROM jsonb_each(to_jsonb(OLD) || coalesce(OLD.as_generated, '{}'))
    WHERE key IN ('travel_cost', 'kind', 'distance_m', 'secret', 'closed', 'attributes', 'requires')
        AND value <> written -> key AND NEW.owner_id IS NOT NULL;
    RETURN NEW;
END $$;

CREATE FUNCTION public.location_edges_scope() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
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

CREATE FUNCTION public.locations_by_hand() RETURNS boolean
    LANGUAGE sql STABLE
    RETURN (current_setting('locations.writer'::text, true) IS DISTINCT FROM 'generator'::text);

CREATE FUNCTION public.locations_change(roots bigint[]) RETURNS bigint
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$
DECLARE
    change bigint := nullif(current_setting('locations.change', true), '');
    key text := concat('location_changes'::regclass::oid, roots, current_setting('locations.actor', true));
    call jsonb;
    who text;
    joined bigint[];
BEGIN
    IF change IS NOT NULL AND current_setting('locations.change_key', true) = key THEN RETURN change; END IF;
    call := nullif(current_setting('locations.call', true), '');
    who := coalesce(call ->> 'actor', nullif(current_setting('locations.actor', true), ''),
                    nullif(current_setting('role'), 'none'), session_user);
    IF call IS NOT NULL THEN
        joined := CASE WHEN change IS NOT NULL THEN ARRAY[change] END;
    ELSE
        -- Only this transaction's own changes are visible and have no position yet.
        SELECT CASE WHEN bool_and(action = 'sql' AND actor = who) THEN array_agg(id ORDER BY id DESC) END
        INTO joined FROM location_changes WHERE id = ANY (ARRAY(
            SELECT (SELECT max(id + 0) FROM location_changes WHERE position IS NULL
                    AND (root_id = root OR other_root_ids IS NOT NULL AND root = ANY (other_root_ids)))
            FROM unnest(roots) root));
    END IF;
    IF joined IS NULL THEN
        INSERT INTO location_changes (actor, action, root_id, other_root_ids, undoes, origin_id)
        VALUES (who, coalesce(call ->> 'action', 'sql'), roots[1], nullif(array_remove(roots, roots[1]), '{}'),
                (call ->> 'undoes')::bigint, (call ->> 'origin_id')::bigint)
        RETURNING id INTO change;
    ELSE
        -- A write that spans two worlds ties their changes together, since neither can be undone alone.
        change := joined[1];
        roots := ARRAY(SELECT DISTINCT unnest(roots || root_id || other_root_ids)
                       FROM location_changes WHERE id = ANY (joined));
        UPDATE location_changes SET other_root_ids = array_remove(roots, root_id)
        WHERE id = change AND NOT roots <@ (root_id || other_root_ids);
        UPDATE location_change_entries SET change_id = change WHERE change_id = ANY (joined[2:]);
        DELETE FROM location_changes WHERE id = ANY (joined[2:]);
    END IF;
    PERFORM set_config('locations.change', change::text, true), set_config('locations.change_key', key, true);
    RETURN change;
END $$;

CREATE FUNCTION public.locations_claim() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$
BEGIN
    PERFORM locations_claim_roots(ARRAY[OLD.id, NEW.parent_id]);
    RETURN NEW;
END $$;

CREATE FUNCTION public.locations_claim_roots(ids bigint[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '3s'
    AS $$
BEGIN
    PERFORM locations_lock_roots(ids, true);
END $$;

CREATE FUNCTION public.locations_differences(path text[], before jsonb, after jsonb) RETURNS SETOF jsonb
    LANGUAGE plpgsql IMMUTABLE
    SET search_path TO 'public', 'pg_temp'
    AS $$
DECLARE
    shape text := CASE WHEN jsonb_typeof(before) = jsonb_typeof(after) AND cardinality(path) < 8
                       THEN jsonb_typeof(before) END;
    parts jsonb[];
BEGIN
    IF shape = 'object' THEN
        RETURN QUERY SELECT locations_differences(path || key, b.value, a.value)
            FROM jsonb_each(before) b FULL JOIN jsonb_each(after) a USING (key)
            WHERE b.value IS DISTINCT FROM a.value;
        RETURN;
    ELSIF shape = 'array' AND path[1] = 'representation_data' THEN
        IF jsonb_array_length(before) = jsonb_array_length(after) OR path[3:] = '{legend}' THEN
            parts := ARRAY(SELECT locations_differences(path || (i - 1)::text, b, a)
                FROM ROWS FROM (jsonb_array_elements(before), jsonb_array_elements(after))
                    WITH ORDINALITY item (b, a, i)
                WHERE b IS DISTINCT FROM a);
            -- A grid's row with many changed cells is smaller when it is stored whole.
            IF cardinality(parts) <= 16 OR jsonb_typeof(before -> 0) <> 'number' THEN
                RETURN QUERY SELECT unnest(parts);
                RETURN;
            END IF;
        END IF;
    END IF;
    RETURN NEXT jsonb_build_object('path', path, 'old', before, 'new', after)
        - CASE WHEN before IS NULL THEN 'old' WHEN after IS NULL THEN 'new' ELSE '' END;
END $$;

CREATE FUNCTION public.locations_held_path(location_id bigint, OUT path bigint[], OUT address text) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$
BEGIN
    LOOP
        SELECT l.path, l.address INTO path, address FROM locations l WHERE l.id = location_id;
        EXIT WHEN path IS NULL
            OR current_setting('locations.held_root', true) = concat('locations'::regclass::oid, ' ', path[1]);
        PERFORM locations_lock_roots(path[1:1], false);
        PERFORM set_config('locations.held_root', concat('locations'::regclass::oid, ' ', path[1]), true);
    END LOOP;
END $$;

CREATE FUNCTION public.locations_last_seen(location_id bigint, OUT path bigint[], OUT name text, OUT gone boolean) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
    SELECT l.path, l.name, false INTO path, name, gone FROM locations l WHERE l.id = location_id;
    IF NOT FOUND THEN
        SELECT ids, facts ->> 'name' INTO path, name FROM location_change_entries
        WHERE table_name = 'locations' AND operation = 'DELETE' AND row_id = location_id ORDER BY number DESC LIMIT 1;
        gone := true;
    END IF;
END $$;

CREATE FUNCTION public.locations_lock_roots(ids bigint[], exclusive boolean) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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

CREATE FUNCTION public.locations_moved() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    here record;
    above bigint := NEW.id;
    new_path bigint[] := '{}';
    new_address text;
    moved bigint[];
    deepest integer;
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        RAISE check_violation USING CONSTRAINT = 'locations_move_isolation',
            MESSAGE = 'A move or a change of slug needs a READ COMMITTED transaction.';
    END IF;
    -- One UPDATE can change several parents, so only parent_id is to be trusted here.
    WHILE above IS NOT NULL LOOP
        IF above = ANY (new_path) THEN
            RAISE check_violation USING CONSTRAINT = 'locations_no_cycle', MESSAGE = format(
                '%s cannot move under %s: it would lie inside itself.',
                OLD.address, (SELECT address FROM locations WHERE id = NEW.parent_id));
        END IF;
        SELECT parent_id, slug INTO here FROM locations WHERE id = above;
        IF NOT FOUND THEN RETURN NULL; END IF;
        new_path := above || new_path;
        new_address := concat_ws('/', here.slug, new_address);
        above := here.parent_id;
    END LOOP;

    WITH RECURSIVE below (id, path, address) AS (
        SELECT NEW.id, new_path, new_address
        UNION ALL
        SELECT child.id, below.path || child.id, below.address || '/' || child.slug
        FROM below, LATERAL (SELECT id, slug FROM locations WHERE parent_id = below.id OFFSET 0) child
    ), rewritten AS (
        UPDATE locations SET path = below.path, address = below.address FROM below WHERE locations.id = below.id
    )
    SELECT array_agg(id), max(cardinality(path)) INTO moved, deepest FROM below;
    IF deepest > 64 THEN
        RAISE check_violation USING CONSTRAINT = 'locations_depth', MESSAGE = format(
            'Moving %s there would make the tree %s levels deep, and the limit is 64.', OLD.address, deepest);
    END IF;
    IF NEW.parent_id IS DISTINCT FROM OLD.parent_id THEN
        UPDATE location_edges SET scope_id = 0 WHERE from_location_id = ANY (moved) OR to_location_id = ANY (moved);
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION public.locations_new_ids(count integer) RETURNS bigint[]
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
DECLARE
    sequence regclass := pg_get_serial_sequence('locations', 'id');
BEGIN
    IF NOT has_table_privilege(coalesce(nullif(current_setting('role'), 'none'), session_user),
                               'locations', 'INSERT') THEN
        RAISE insufficient_privilege USING MESSAGE = 'permission denied for table locations';
    END IF;
    RETURN ARRAY(SELECT nextval(sequence) FROM generate_series(1, count));
END $$;

CREATE FUNCTION public.locations_place() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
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

CREATE FUNCTION public.locations_publish() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(TG_RELID::integer, 0);
    UPDATE location_changes SET position = nextval('location_changes_position'), at = clock_timestamp()
    WHERE id = NEW.id;
    IF current_setting('locations.notify', true) IS DISTINCT FROM 'off' THEN NOTIFY locations_changes; END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION public.locations_record() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET extra_float_digits TO '1'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    paths bigint[] := OLD.path;
    roots bigint[] := OLD.path[1:1];
    implied boolean := false;
    whole jsonb;
    parts jsonb;
BEGIN
    IF TG_OP = 'DELETE' THEN
        NEW := OLD;
        whole := to_jsonb(OLD) - '{path, address}'::text[];
        implied := OLD.parent_id IS NOT NULL AND NOT EXISTS (SELECT FROM locations WHERE id = OLD.parent_id);
    ELSIF TG_ARGV[0] = 'map' THEN
        IF (OLD.filled_at, OLD.representation_type) IS DISTINCT FROM (NEW.filled_at, NEW.representation_type) THEN
            whole := jsonb_build_object('representation_type', OLD.representation_type, 'filled_at', OLD.filled_at,
                'representation_data', OLD.representation_data, 'generation', OLD.generation, 'map_edits', OLD.map_edits);
        ELSE
            SELECT jsonb_agg(part) INTO parts FROM (VALUES
                    ('representation_data', OLD.representation_data, NEW.representation_data),
                    ('generation', OLD.generation, NEW.generation), ('map_edits', OLD.map_edits, NEW.map_edits)
                ) AS columns (name, before, after), locations_differences(ARRAY[name], before, after) part
            WHERE before IS DISTINCT FROM after;
        END IF;
        -- Another trigger sets this flag, and an UPDATE that names only the map's columns records nothing else.
        IF OLD.edited <> NEW.edited THEN
            parts := coalesce(parts, '[]')
                || jsonb_build_object('path', ARRAY['edited'], 'old', OLD.edited, 'new', NEW.edited);
        END IF;
    ELSE
        OLD.representation_data := NULL;
        OLD.generation := NULL;
        OLD.map_edits := NULL;
        NEW.representation_data := NULL;
        NEW.generation := NULL;
        NEW.map_edits := NULL;
        SELECT jsonb_agg(part) INTO parts FROM locations_differences('{}', to_jsonb(OLD), to_jsonb(NEW)
            || jsonb_build_object('path', OLD.path, 'address', OLD.address, 'revision', OLD.revision,
                'updated_at', OLD.updated_at, 'filled_at', OLD.filled_at, 'representation_type', OLD.representation_type)) part;
        IF NEW.parent_id IS DISTINCT FROM OLD.parent_id THEN
            paths := coalesce((SELECT path FROM locations WHERE id = NEW.id), OLD.path);
            roots := roots || array_remove(paths[1:1], roots[1]);
            paths := paths || OLD.path;
        END IF;
    END IF;
    IF whole IS NOT NULL OR parts IS NOT NULL THEN
        INSERT INTO location_change_entries
            (change_id, table_name, row_id, operation, implied, ids, facts, differences, old_row)
        VALUES (locations_change(roots), 'locations', OLD.id, TG_OP, implied, paths,
            jsonb_build_object('name', NEW.name, 'kind', NEW.kind, 'slug', NEW.slug, 'secret', NEW.secret,
                'parent_id', NEW.parent_id, 'owner_id', NEW.owner_id, 'was_edited', OLD.edited), parts, whole);
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION public.locations_record_attached() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET jit TO 'off'
    SET extra_float_digits TO '1'
    AS $_$
DECLARE
    before jsonb := to_jsonb(OLD) - '{scope_id, through}'::text[];
    after jsonb := coalesce(to_jsonb(NEW) - '{scope_id, through}'::text[], before);
    parts jsonb;
    facts jsonb := '{}';
    names text[] := '{}';
    paths bigint[] := '{}';
    roots bigint[] := '{}';
    implied boolean := false;
    fact text;
    place record;
BEGIN
    IF TG_OP = 'UPDATE' THEN
        IF before = after THEN RETURN NULL; END IF;
        SELECT jsonb_agg(part) INTO parts FROM locations_differences('{}', before, after) part;
    END IF;
    FOREACH fact IN ARRAY TG_ARGV LOOP
        facts := facts || jsonb_build_object(fact, after -> fact);
        CONTINUE WHEN fact !~ '(location|owner)_id$' OR after ->> fact IS NULL;
        IF before -> fact <> after -> fact AND fact <> 'owner_id' THEN
            place := locations_last_seen((before ->> fact)::bigint);
            roots := roots || place.path[1:1];
            paths := paths || place.path;
        END IF;
        place := locations_last_seen((after ->> fact)::bigint);
        implied := implied OR place.gone;
        roots := roots || place.path[1:1];
        paths := paths || place.path;
        IF fact <> 'owner_id' THEN names := names || place.name; END IF;
    END LOOP;
    IF roots <> '{}' THEN
        INSERT INTO location_change_entries
            (change_id, table_name, row_id, operation, implied, ids, facts, differences, old_row)
        VALUES (locations_change(ARRAY(SELECT DISTINCT unnest(roots) ORDER BY 1)), TG_TABLE_NAME,
            (after ->> 'id')::bigint, TG_OP, implied, ARRAY(SELECT DISTINCT unnest(paths)),
            facts || jsonb_build_object('names', names), parts, CASE TG_OP WHEN 'DELETE' THEN before END);
    END IF;
    RETURN NULL;
END $_$;

CREATE FUNCTION public.locations_record_inserts() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET enable_nestloop TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    INSERT INTO location_change_entries (change_id, table_name, row_id, operation, implied, ids, facts)
    SELECT locations_change(l.path[1:1]), 'locations', l.id, 'INSERT', holder.id IS NOT NULL, l.path,
        jsonb_build_object('name', l.name, 'kind', l.kind, 'slug', l.slug, 'secret', l.secret,
                           'parent_id', l.parent_id, 'owner_id', l.owner_id)
    FROM inserted l LEFT JOIN inserted holder ON holder.id = l.parent_id ORDER BY l.path;
    RETURN NULL;
END $$;

CREATE FUNCTION public.locations_record_truncate() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
BEGIN
    INSERT INTO location_changes (actor, action, root_id) VALUES (session_user, 'truncate', 0);
    RETURN NULL;
END $$;

CREATE FUNCTION public.locations_removed() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    INSERT INTO location_removals (owner_id, kind, key, name, number, map_x, map_y)
    SELECT id, OLD.kind, OLD.key, OLD.name, OLD.number, OLD.map_x, OLD.map_y
    FROM locations WHERE id = OLD.owner_id FOR KEY SHARE;
    RETURN NULL;
END $$;

CREATE FUNCTION public.locations_revise() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$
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

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.location_change_entries (
    change_id bigint NOT NULL,
    number bigint NOT NULL,
    table_name text NOT NULL,
    row_id bigint NOT NULL,
    operation text NOT NULL,
    implied boolean NOT NULL,
    ids bigint[] NOT NULL,
    facts jsonb NOT NULL,
    differences jsonb,
    old_row jsonb
);
ALTER TABLE ONLY public.location_change_entries ALTER COLUMN old_row SET COMPRESSION lz4;

ALTER TABLE public.location_change_entries ALTER COLUMN number ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.location_change_entries_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.location_changes (
    id bigint NOT NULL,
    "position" bigint,
    at timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    root_id bigint NOT NULL,
    other_root_ids bigint[],
    undoes bigint,
    origin_id bigint
);

ALTER TABLE public.location_changes ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.location_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE SEQUENCE public.location_changes_position
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.location_changes_position OWNED BY public.location_changes."position";

CREATE TABLE public.location_discoveries (
    id bigint NOT NULL,
    party_id bigint NOT NULL,
    location_id bigint NOT NULL,
    edge_id bigint,
    visited boolean DEFAULT false NOT NULL,
    secret boolean DEFAULT false NOT NULL,
    cells jsonb,
    CONSTRAINT location_discoveries_cells_object CHECK ((jsonb_typeof(cells) = 'object'::text))
);

ALTER TABLE public.location_discoveries ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.location_discoveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.location_edges (
    id bigint NOT NULL,
    from_location_id bigint NOT NULL,
    to_location_id bigint NOT NULL,
    travel_cost double precision NOT NULL,
    kind text DEFAULT 'path'::text NOT NULL,
    distance_m double precision,
    secret boolean DEFAULT false NOT NULL,
    closed boolean DEFAULT false NOT NULL,
    geometry jsonb,
    attributes jsonb DEFAULT '{}'::jsonb NOT NULL,
    owner_id bigint,
    scope_id bigint NOT NULL,
    through bigint[],
    as_generated jsonb,
    requires text,
    CONSTRAINT location_edges_attributes_object CHECK ((jsonb_typeof(attributes) = 'object'::text)),
    CONSTRAINT location_edges_distance CHECK (((distance_m >= (0)::double precision) AND (distance_m < 'Infinity'::double precision))),
    CONSTRAINT location_edges_travel_cost CHECK (((travel_cost >= (0)::double precision) AND (travel_cost < 'Infinity'::double precision))),
    CONSTRAINT location_edges_two_ends CHECK ((from_location_id <> to_location_id))
);

ALTER TABLE public.location_edges ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.location_edges_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.location_images (
    id bigint NOT NULL,
    location_id bigint NOT NULL,
    sha256 text NOT NULL,
    pixels_per_cell double precision NOT NULL,
    content bytea NOT NULL,
    CONSTRAINT location_images_scale CHECK (((pixels_per_cell >= (1)::double precision) AND (pixels_per_cell < 'Infinity'::double precision)))
);
ALTER TABLE ONLY public.location_images ALTER COLUMN content SET STORAGE EXTERNAL;

ALTER TABLE public.location_images ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.location_images_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.location_parties (
    id bigint NOT NULL,
    name text NOT NULL,
    location_id bigint NOT NULL,
    x double precision,
    y double precision,
    keys text[] DEFAULT '{}'::text[] NOT NULL,
    edge_id bigint,
    edge_share double precision DEFAULT 0 NOT NULL,
    CONSTRAINT location_parties_edge_share CHECK (((edge_share >= (0)::double precision) AND (edge_share < (1)::double precision))),
    CONSTRAINT location_parties_name_length CHECK (((length(name) >= 1) AND (length(name) <= 200))),
    CONSTRAINT location_parties_position CHECK ((((x IS NULL) = (y IS NULL)) AND (x >= (0)::double precision) AND (y >= (0)::double precision) AND ((x + y) < 'Infinity'::double precision)))
);

ALTER TABLE public.location_parties ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.location_parties_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.location_removals (
    id bigint NOT NULL,
    owner_id bigint NOT NULL,
    kind text NOT NULL,
    key text,
    name text,
    number integer,
    map_x double precision,
    map_y double precision,
    from_location_id bigint,
    to_location_id bigint,
    CONSTRAINT location_removals_place_or_edge CHECK ((((num_nonnulls(key, name) = 2) AND (num_nonnulls(from_location_id, to_location_id) = 0)) OR ((num_nonnulls(key, name) = 0) AND (num_nonnulls(from_location_id, to_location_id) = 2))))
);

ALTER TABLE public.location_removals ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.location_removals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.location_requests (
    key bytea NOT NULL,
    fingerprint bytea NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    status integer,
    headers jsonb,
    body bytea
);

CREATE TABLE public.location_tokens (
    id bigint NOT NULL,
    hash bytea NOT NULL,
    root_id bigint NOT NULL,
    party_id bigint,
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE public.location_tokens ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.location_tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.locations (
    id bigint NOT NULL,
    parent_id bigint,
    slug text NOT NULL,
    address text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    description text DEFAULT ''::text NOT NULL,
    number integer,
    map_x double precision,
    map_y double precision,
    representation_type text,
    representation_data jsonb,
    generation jsonb,
    filled_at timestamp with time zone,
    owner_id bigint,
    key text,
    edited boolean DEFAULT false NOT NULL,
    attributes jsonb DEFAULT '{}'::jsonb NOT NULL,
    secret boolean DEFAULT false NOT NULL,
    locked boolean DEFAULT false NOT NULL,
    path bigint[] NOT NULL,
    revision integer DEFAULT 1 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    needs_map boolean DEFAULT true NOT NULL,
    map_edits jsonb,
    CONSTRAINT locations_attributes_object CHECK ((jsonb_typeof(attributes) = 'object'::text)),
    CONSTRAINT locations_kind_length CHECK (((length(kind) >= 1) AND (length(kind) <= 64))),
    CONSTRAINT locations_map_has_type CHECK (((representation_type IS NULL) = (representation_data IS NULL))),
    CONSTRAINT locations_map_type CHECK ((representation_type = ANY (ARRAY['world_map'::text, 'site_map'::text, 'battle_map'::text]))),
    CONSTRAINT locations_name_length CHECK (((length(name) >= 1) AND (length(name) <= 200))),
    CONSTRAINT locations_position CHECK ((((map_x IS NULL) = (map_y IS NULL)) AND (map_x >= (0)::double precision) AND (map_y >= (0)::double precision) AND ((map_x + map_y) < 'Infinity'::double precision))),
    CONSTRAINT locations_slug_shape CHECK (((slug ~ '^[-a-z0-9\u00a1-\U0010ffff]{1,100}$'::text) AND (slug !~ '^[0-9]+$'::text) AND (slug = lower(slug))))
);
ALTER TABLE ONLY public.locations ALTER COLUMN representation_data SET COMPRESSION lz4;

ALTER TABLE public.locations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.locations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.locations_schema_version (
    version_num character varying(32) NOT NULL
);

INSERT INTO public.location_change_entries VALUES
	(1, 1, 'locations', 1, 'INSERT', false, '{1}', '{"kind": "world", "name": "Isle", "slug": "isle", "secret": false, "owner_id": null, "parent_id": null}', NULL, NULL),
	(1, 2, 'locations', 1, 'UPDATE', false, '{1}', '{"kind": "world", "name": "Isle", "slug": "isle", "secret": false, "owner_id": null, "parent_id": null, "was_edited": false}', NULL, '{"filled_at": null, "map_edits": null, "generation": {"seed": 7239858707874675}, "representation_data": null, "representation_type": null}'),
	(1, 3, 'locations', 2, 'INSERT', false, '{1,2}', '{"kind": "city", "name": "Babotok", "slug": "babotok", "secret": false, "owner_id": 1, "parent_id": 1}', NULL, NULL),
	(1, 4, 'locations', 3, 'INSERT', false, '{1,3}', '{"kind": "port", "name": "Timistan", "slug": "timistan", "secret": false, "owner_id": 1, "parent_id": 1}', NULL, NULL),
	(1, 5, 'locations', 4, 'INSERT', false, '{1,4}', '{"kind": "town", "name": "Rovin", "slug": "rovin", "secret": false, "owner_id": 1, "parent_id": 1}', NULL, NULL),
	(1, 6, 'locations', 5, 'INSERT', false, '{1,5}', '{"kind": "dungeon", "name": "Edomir Barrow", "slug": "edomir-barrow", "secret": false, "owner_id": 1, "parent_id": 1}', NULL, NULL),
	(1, 7, 'locations', 6, 'INSERT', false, '{1,6}', '{"kind": "junction", "name": "Zeshava Turn", "slug": "zeshava-turn", "secret": false, "owner_id": 1, "parent_id": 1}', NULL, NULL),
	(1, 8, 'locations', 7, 'INSERT', false, '{1,7}', '{"kind": "junction", "name": "Neditsa Fork", "slug": "neditsa-fork", "secret": false, "owner_id": 1, "parent_id": 1}', NULL, NULL),
	(1, 9, 'location_edges', 1, 'INSERT', false, '{1,1,2}', '{"kind": "entrance", "names": ["Isle", "Babotok"], "secret": false, "owner_id": 1, "to_location_id": 2, "from_location_id": 1}', NULL, NULL),
	(1, 10, 'location_edges', 2, 'INSERT', false, '{1,2,1}', '{"kind": "entrance", "names": ["Babotok", "Isle"], "secret": false, "owner_id": 1, "to_location_id": 1, "from_location_id": 2}', NULL, NULL),
	(1, 11, 'location_edges', 3, 'INSERT', false, '{1,2,1,6}', '{"kind": "road", "names": ["Babotok", "Zeshava Turn"], "secret": false, "owner_id": 1, "to_location_id": 6, "from_location_id": 2}', NULL, NULL),
	(1, 12, 'location_edges', 4, 'INSERT', false, '{1,6,1,2}', '{"kind": "road", "names": ["Zeshava Turn", "Babotok"], "secret": false, "owner_id": 1, "to_location_id": 2, "from_location_id": 6}', NULL, NULL),
	(1, 13, 'location_edges', 5, 'INSERT', false, '{1,4,1,7}', '{"kind": "road", "names": ["Rovin", "Neditsa Fork"], "secret": false, "owner_id": 1, "to_location_id": 7, "from_location_id": 4}', NULL, NULL),
	(1, 14, 'location_edges', 6, 'INSERT', false, '{1,7,1,4}', '{"kind": "road", "names": ["Neditsa Fork", "Rovin"], "secret": false, "owner_id": 1, "to_location_id": 4, "from_location_id": 7}', NULL, NULL),
	(1, 15, 'location_edges', 7, 'INSERT', false, '{1,6,1,7}', '{"kind": "road", "names": ["Zeshava Turn", "Neditsa Fork"], "secret": false, "owner_id": 1, "to_location_id": 7, "from_location_id": 6}', NULL, NULL),
	(1, 16, 'location_edges', 8, 'INSERT', false, '{1,7,1,6}', '{"kind": "road", "names": ["Neditsa Fork", "Zeshava Turn"], "secret": false, "owner_id": 1, "to_location_id": 6, "from_location_id": 7}', NULL, NULL),
	(1, 17, 'location_edges', 9, 'INSERT', false, '{1,7,1,5}', '{"kind": "trail", "names": ["Neditsa Fork", "Edomir Barrow"], "secret": false, "owner_id": 1, "to_location_id": 5, "from_location_id": 7}', NULL, NULL),
	(1, 18, 'location_edges', 10, 'INSERT', false, '{1,5,1,7}', '{"kind": "trail", "names": ["Edomir Barrow", "Neditsa Fork"], "secret": false, "owner_id": 1, "to_location_id": 7, "from_location_id": 5}', NULL, NULL),
	(1, 19, 'location_edges', 11, 'INSERT', false, '{1,6,1,3}', '{"kind": "road", "names": ["Zeshava Turn", "Timistan"], "secret": false, "owner_id": 1, "to_location_id": 3, "from_location_id": 6}', NULL, NULL),
	(1, 20, 'location_edges', 12, 'INSERT', false, '{1,3,1,6}', '{"kind": "road", "names": ["Timistan", "Zeshava Turn"], "secret": false, "owner_id": 1, "to_location_id": 6, "from_location_id": 3}', NULL, NULL),
	(2, 21, 'locations', 8, 'INSERT', false, '{1,8}', '{"kind": "dungeon", "name": "Mine", "slug": "mine", "secret": false, "owner_id": null, "parent_id": 1}', NULL, NULL),
	(2, 22, 'locations', 9, 'INSERT', false, '{1,9}', '{"kind": "junction", "name": "Junction", "slug": "junction", "secret": false, "owner_id": 1, "parent_id": 1}', NULL, NULL),
	(2, 23, 'location_edges', 13, 'INSERT', false, '{1,9,1,5}', '{"kind": "trail", "names": ["Junction", "Edomir Barrow"], "secret": false, "owner_id": 1, "to_location_id": 5, "from_location_id": 9}', NULL, NULL),
	(2, 24, 'location_edges', 9, 'UPDATE', false, '{9,7,1,5}', '{"kind": "trail", "names": ["Neditsa Fork", "Junction"], "secret": false, "owner_id": 1, "to_location_id": 9, "from_location_id": 7}', '[{"new": [[25, 19], [26, 19], [27, 19], [28, 18], [29, 17], [30, 16], [30, 15], [31, 14]], "old": [[25, 19], [26, 19], [27, 19], [28, 18], [29, 17], [30, 16], [30, 15], [31, 14], [32, 14], [33, 13], [34, 12]], "path": ["geometry"]}, {"new": 8656.85, "old": 12485.28, "path": ["distance_m"]}, {"new": 2.1486287, "old": 3.0120939, "path": ["travel_cost"]}, {"new": 9, "old": 5, "path": ["to_location_id"]}]', NULL),
	(2, 25, 'location_edges', 14, 'INSERT', false, '{1,9,1,7}', '{"kind": "trail", "names": ["Junction", "Neditsa Fork"], "secret": false, "owner_id": 1, "to_location_id": 7, "from_location_id": 9}', NULL, NULL),
	(2, 26, 'location_edges', 10, 'UPDATE', false, '{9,7,1,5}', '{"kind": "trail", "names": ["Edomir Barrow", "Junction"], "secret": false, "owner_id": 1, "to_location_id": 9, "from_location_id": 5}', '[{"new": [[34, 12], [33, 13], [32, 14], [31, 14]], "old": [[34, 12], [33, 13], [32, 14], [31, 14], [30, 15], [30, 16], [29, 17], [28, 18], [27, 19], [26, 19], [25, 19]], "path": ["geometry"]}, {"new": 3828.43, "old": 12485.28, "path": ["distance_m"]}, {"new": 1.1137757, "old": 3.2624045, "path": ["travel_cost"]}, {"new": 9, "old": 7, "path": ["to_location_id"]}]', NULL),
	(2, 27, 'location_edges', 15, 'INSERT', false, '{1,8,1,9}', '{"kind": "path", "names": ["Mine", "Junction"], "secret": false, "owner_id": 1, "to_location_id": 9, "from_location_id": 8}', NULL, NULL),
	(2, 28, 'location_edges', 16, 'INSERT', false, '{1,9,1,8}', '{"kind": "path", "names": ["Junction", "Mine"], "secret": false, "owner_id": 1, "to_location_id": 8, "from_location_id": 9}', NULL, NULL),
	(2, 29, 'locations', 8, 'UPDATE', false, '{1,8}', '{"kind": "dungeon", "name": "Mine", "slug": "mine", "secret": false, "owner_id": null, "parent_id": 1, "was_edited": false}', '[{"new": "The tin of this mine made the bells of three cities, and the fortune of Indith. The night shift went down one evening and has not yet come up.", "old": "", "path": ["description"]}]', NULL),
	(2, 30, 'locations', 8, 'UPDATE', false, '{1,8}', '{"kind": "dungeon", "name": "Mine", "slug": "mine", "secret": false, "owner_id": null, "parent_id": 1, "was_edited": false}', NULL, '{"filled_at": null, "map_edits": null, "generation": {"seed": 5050454127842941}, "representation_data": null, "representation_type": null}'),
	(2, 31, 'locations', 10, 'INSERT', false, '{1,8,10}', '{"kind": "level", "name": "Level 1", "slug": "level-1", "secret": false, "owner_id": 8, "parent_id": 8}', NULL, NULL),
	(2, 32, 'locations', 11, 'INSERT', true, '{1,8,10,11}', '{"kind": "room", "name": "Muster", "slug": "muster", "secret": false, "owner_id": 10, "parent_id": 10}', NULL, NULL),
	(2, 33, 'locations', 12, 'INSERT', true, '{1,8,10,12}', '{"kind": "room", "name": "Ore Bins", "slug": "ore-bins", "secret": false, "owner_id": 10, "parent_id": 10}', NULL, NULL),
	(2, 34, 'locations', 13, 'INSERT', true, '{1,8,10,13}', '{"kind": "room", "name": "Indith''s Find", "slug": "indiths-find", "secret": false, "owner_id": 10, "parent_id": 10}', NULL, NULL),
	(2, 35, 'locations', 14, 'INSERT', true, '{1,8,10,14}', '{"kind": "room", "name": "Crosscut", "slug": "crosscut", "secret": false, "owner_id": 10, "parent_id": 10}', NULL, NULL),
	(2, 36, 'locations', 15, 'INSERT', true, '{1,8,10,15}', '{"kind": "room", "name": "Thieves'' Stope", "slug": "thieves-stope", "secret": true, "owner_id": 10, "parent_id": 10}', NULL, NULL),
	(2, 37, 'location_edges', 17, 'INSERT', false, '{1,8,1,8,10}', '{"kind": "entrance", "names": ["Mine", "Level 1"], "secret": false, "owner_id": 8, "to_location_id": 10, "from_location_id": 8}', NULL, NULL),
	(2, 38, 'location_edges', 18, 'INSERT', false, '{1,8,10,1,8}', '{"kind": "entrance", "names": ["Level 1", "Mine"], "secret": false, "owner_id": 8, "to_location_id": 8, "from_location_id": 10}', NULL, NULL),
	(2, 39, 'location_edges', 19, 'INSERT', false, '{1,8,10,11,1,8,10,12}', '{"kind": "corridor", "names": ["Muster", "Ore Bins"], "secret": false, "owner_id": 10, "to_location_id": 12, "from_location_id": 11}', NULL, NULL),
	(2, 40, 'location_edges', 20, 'INSERT', false, '{1,8,10,12,1,8,10,11}', '{"kind": "corridor", "names": ["Ore Bins", "Muster"], "secret": false, "owner_id": 10, "to_location_id": 11, "from_location_id": 12}', NULL, NULL),
	(2, 41, 'location_edges', 21, 'INSERT', false, '{1,8,10,13,1,8,10,14}', '{"kind": "corridor", "names": ["Indith''s Find", "Crosscut"], "secret": false, "owner_id": 10, "to_location_id": 14, "from_location_id": 13}', NULL, NULL),
	(2, 42, 'location_edges', 22, 'INSERT', false, '{1,8,10,14,1,8,10,13}', '{"kind": "corridor", "names": ["Crosscut", "Indith''s Find"], "secret": false, "owner_id": 10, "to_location_id": 13, "from_location_id": 14}', NULL, NULL),
	(2, 43, 'location_edges', 23, 'INSERT', false, '{1,8,10,13,1,8,10,15}', '{"kind": "door", "names": ["Indith''s Find", "Thieves'' Stope"], "secret": true, "owner_id": 10, "to_location_id": 15, "from_location_id": 13}', NULL, NULL),
	(2, 44, 'location_edges', 24, 'INSERT', false, '{1,8,10,15,1,8,10,13}', '{"kind": "door", "names": ["Thieves'' Stope", "Indith''s Find"], "secret": true, "owner_id": 10, "to_location_id": 13, "from_location_id": 15}', NULL, NULL),
	(2, 45, 'location_edges', 25, 'INSERT', false, '{1,8,10,11,1,8,10,13}', '{"kind": "door", "names": ["Muster", "Indith''s Find"], "secret": false, "owner_id": 10, "to_location_id": 13, "from_location_id": 11}', NULL, NULL),
	(2, 46, 'location_edges', 26, 'INSERT', false, '{1,8,10,13,1,8,10,11}', '{"kind": "door", "names": ["Indith''s Find", "Muster"], "secret": false, "owner_id": 10, "to_location_id": 11, "from_location_id": 13}', NULL, NULL),
	(2, 47, 'location_edges', 27, 'INSERT', false, '{1,8,10,12,1,8,10,14}', '{"kind": "door", "names": ["Ore Bins", "Crosscut"], "secret": false, "owner_id": 10, "to_location_id": 14, "from_location_id": 12}', NULL, NULL),
	(2, 48, 'location_edges', 28, 'INSERT', false, '{1,8,10,14,1,8,10,12}', '{"kind": "door", "names": ["Crosscut", "Ore Bins"], "secret": false, "owner_id": 10, "to_location_id": 12, "from_location_id": 14}', NULL, NULL),
	(2, 49, 'location_edges', 29, 'INSERT', false, '{1,8,10,12,1,8,10,13}', '{"kind": "door", "names": ["Ore Bins", "Indith''s Find"], "secret": false, "owner_id": 10, "to_location_id": 13, "from_location_id": 12}', NULL, NULL),
	(2, 50, 'location_edges', 30, 'INSERT', false, '{1,8,10,13,1,8,10,12}', '{"kind": "door", "names": ["Indith''s Find", "Ore Bins"], "secret": false, "owner_id": 10, "to_location_id": 12, "from_location_id": 13}', NULL, NULL),
	(2, 51, 'location_edges', 31, 'INSERT', false, '{1,8,10,1,8,10,11}', '{"kind": "entrance", "names": ["Level 1", "Muster"], "secret": false, "owner_id": 10, "to_location_id": 11, "from_location_id": 10}', NULL, NULL),
	(2, 52, 'location_edges', 32, 'INSERT', false, '{1,8,10,11,1,8,10}', '{"kind": "entrance", "names": ["Muster", "Level 1"], "secret": false, "owner_id": 10, "to_location_id": 10, "from_location_id": 11}', NULL, NULL),
	(3, 53, 'locations', 16, 'INSERT', false, '{1,16}', '{"kind": "building", "name": "The Eel", "slug": "the-eel", "secret": false, "owner_id": null, "parent_id": 1}', NULL, NULL),
	(3, 54, 'location_edges', 33, 'INSERT', false, '{1,16,1,4}', '{"kind": "path", "names": ["The Eel", "Rovin"], "secret": false, "owner_id": 1, "to_location_id": 4, "from_location_id": 16}', NULL, NULL),
	(3, 55, 'location_edges', 34, 'INSERT', false, '{1,4,1,16}', '{"kind": "path", "names": ["Rovin", "The Eel"], "secret": false, "owner_id": 1, "to_location_id": 16, "from_location_id": 4}', NULL, NULL),
	(3, 56, 'locations', 16, 'UPDATE', false, '{1,16}', '{"kind": "building", "name": "The Eel", "slug": "the-eel", "secret": false, "owner_id": null, "parent_id": 1, "was_edited": false}', '[{"new": "house", "path": ["attributes", "use"]}]', NULL),
	(3, 57, 'locations', 16, 'UPDATE', false, '{1,16}', '{"kind": "building", "name": "The Eel", "slug": "the-eel", "secret": false, "owner_id": null, "parent_id": 1, "was_edited": false}', '[{"new": "A house of timber and plaster, two storeys, with a wing. Its door faces south, and the ground floor has a living room, two bedrooms and a pantry. Those who sleep here say that it is haunted.", "old": "", "path": ["description"]}]', NULL),
	(3, 58, 'locations', 16, 'UPDATE', false, '{1,16}', '{"kind": "building", "name": "The Eel", "slug": "the-eel", "secret": false, "owner_id": null, "parent_id": 1, "was_edited": false}', NULL, '{"filled_at": null, "map_edits": null, "generation": {"seed": 6054476691927790}, "representation_data": null, "representation_type": null}'),
	(3, 59, 'locations', 17, 'INSERT', false, '{1,16,17}', '{"kind": "room", "name": "Living Room", "slug": "living-room", "secret": false, "owner_id": 16, "parent_id": 16}', NULL, NULL),
	(3, 60, 'locations', 18, 'INSERT', false, '{1,16,18}', '{"kind": "room", "name": "Bedroom", "slug": "bedroom", "secret": false, "owner_id": 16, "parent_id": 16}', NULL, NULL),
	(3, 61, 'locations', 19, 'INSERT', false, '{1,16,19}', '{"kind": "room", "name": "Pantry", "slug": "pantry", "secret": false, "owner_id": 16, "parent_id": 16}', NULL, NULL),
	(3, 62, 'locations', 20, 'INSERT', false, '{1,16,20}', '{"kind": "room", "name": "Bedroom 2", "slug": "bedroom-2", "secret": false, "owner_id": 16, "parent_id": 16}', NULL, NULL),
	(3, 63, 'locations', 21, 'INSERT', false, '{1,16,21}', '{"kind": "level", "name": "Second Floor", "slug": "second-floor", "secret": false, "owner_id": 16, "parent_id": 16}', NULL, NULL),
	(3, 64, 'locations', 22, 'INSERT', true, '{1,16,21,22}', '{"kind": "room", "name": "Landing", "slug": "landing", "secret": false, "owner_id": 21, "parent_id": 21}', NULL, NULL),
	(3, 65, 'locations', 23, 'INSERT', true, '{1,16,21,23}', '{"kind": "room", "name": "Bedroom", "slug": "bedroom", "secret": false, "owner_id": 21, "parent_id": 21}', NULL, NULL),
	(3, 66, 'locations', 24, 'INSERT', true, '{1,16,21,24}', '{"kind": "room", "name": "Storeroom", "slug": "storeroom", "secret": false, "owner_id": 21, "parent_id": 21}', NULL, NULL),
	(3, 67, 'locations', 25, 'INSERT', true, '{1,16,21,25}', '{"kind": "room", "name": "Bedroom 2", "slug": "bedroom-2", "secret": false, "owner_id": 21, "parent_id": 21}', NULL, NULL),
	(3, 68, 'location_edges', 35, 'INSERT', false, '{1,16,17,1,16,18}', '{"kind": "door", "names": ["Living Room", "Bedroom"], "secret": false, "owner_id": 16, "to_location_id": 18, "from_location_id": 17}', NULL, NULL),
	(3, 69, 'location_edges', 36, 'INSERT', false, '{1,16,18,1,16,17}', '{"kind": "door", "names": ["Bedroom", "Living Room"], "secret": false, "owner_id": 16, "to_location_id": 17, "from_location_id": 18}', NULL, NULL),
	(3, 70, 'location_edges', 37, 'INSERT', false, '{1,16,17,1,16,19}', '{"kind": "door", "names": ["Living Room", "Pantry"], "secret": false, "owner_id": 16, "to_location_id": 19, "from_location_id": 17}', NULL, NULL),
	(3, 71, 'location_edges', 38, 'INSERT', false, '{1,16,19,1,16,17}', '{"kind": "door", "names": ["Pantry", "Living Room"], "secret": false, "owner_id": 16, "to_location_id": 17, "from_location_id": 19}', NULL, NULL),
	(3, 72, 'location_edges', 39, 'INSERT', false, '{1,16,17,1,16,20}', '{"kind": "door", "names": ["Living Room", "Bedroom 2"], "secret": false, "owner_id": 16, "to_location_id": 20, "from_location_id": 17}', NULL, NULL),
	(3, 73, 'location_edges', 40, 'INSERT', false, '{1,16,20,1,16,17}', '{"kind": "door", "names": ["Bedroom 2", "Living Room"], "secret": false, "owner_id": 16, "to_location_id": 17, "from_location_id": 20}', NULL, NULL),
	(3, 74, 'location_edges', 41, 'INSERT', false, '{1,16,1,16,20}', '{"kind": "entrance", "names": ["The Eel", "Bedroom 2"], "secret": false, "owner_id": 16, "to_location_id": 20, "from_location_id": 16}', NULL, NULL),
	(3, 75, 'location_edges', 42, 'INSERT', false, '{1,16,20,1,16}', '{"kind": "entrance", "names": ["Bedroom 2", "The Eel"], "secret": false, "owner_id": 16, "to_location_id": 16, "from_location_id": 20}', NULL, NULL),
	(3, 76, 'location_edges', 43, 'INSERT', false, '{1,16,21,1,16,17}', '{"kind": "stairs", "names": ["Second Floor", "Living Room"], "secret": false, "owner_id": 16, "to_location_id": 17, "from_location_id": 21}', NULL, NULL),
	(3, 77, 'location_edges', 44, 'INSERT', false, '{1,16,17,1,16,21}', '{"kind": "stairs", "names": ["Living Room", "Second Floor"], "secret": false, "owner_id": 16, "to_location_id": 21, "from_location_id": 17}', NULL, NULL),
	(3, 78, 'location_edges', 45, 'INSERT', false, '{1,16,21,22,1,16,21,23}', '{"kind": "door", "names": ["Landing", "Bedroom"], "secret": false, "owner_id": 21, "to_location_id": 23, "from_location_id": 22}', NULL, NULL),
	(3, 79, 'location_edges', 46, 'INSERT', false, '{1,16,21,23,1,16,21,22}', '{"kind": "door", "names": ["Bedroom", "Landing"], "secret": false, "owner_id": 21, "to_location_id": 22, "from_location_id": 23}', NULL, NULL),
	(3, 80, 'location_edges', 47, 'INSERT', false, '{1,16,21,22,1,16,21,24}', '{"kind": "door", "names": ["Landing", "Storeroom"], "secret": false, "owner_id": 21, "to_location_id": 24, "from_location_id": 22}', NULL, NULL),
	(3, 81, 'location_edges', 48, 'INSERT', false, '{1,16,21,24,1,16,21,22}', '{"kind": "door", "names": ["Storeroom", "Landing"], "secret": false, "owner_id": 21, "to_location_id": 22, "from_location_id": 24}', NULL, NULL),
	(3, 82, 'location_edges', 49, 'INSERT', false, '{1,16,21,22,1,16,21,25}', '{"kind": "door", "names": ["Landing", "Bedroom 2"], "secret": false, "owner_id": 21, "to_location_id": 25, "from_location_id": 22}', NULL, NULL),
	(3, 83, 'location_edges', 50, 'INSERT', false, '{1,16,21,25,1,16,21,22}', '{"kind": "door", "names": ["Bedroom 2", "Landing"], "secret": false, "owner_id": 21, "to_location_id": 22, "from_location_id": 25}', NULL, NULL),
	(3, 84, 'location_edges', 51, 'INSERT', false, '{1,16,21,1,16,21,22}', '{"kind": "entrance", "names": ["Second Floor", "Landing"], "secret": false, "owner_id": 21, "to_location_id": 22, "from_location_id": 21}', NULL, NULL),
	(3, 85, 'location_edges', 52, 'INSERT', false, '{1,16,21,22,1,16,21}', '{"kind": "entrance", "names": ["Landing", "Second Floor"], "secret": false, "owner_id": 21, "to_location_id": 21, "from_location_id": 22}', NULL, NULL),
	(4, 86, 'location_parties', 1, 'INSERT', false, '{1,8}', '{"name": "Owls", "names": ["Mine"], "location_id": 8}', NULL, NULL),
	(4, 87, 'location_discoveries', 1, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 88, 'location_discoveries', 2, 'INSERT', false, '{1,2}', '{"names": ["Babotok"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 2}', NULL, NULL),
	(4, 89, 'location_discoveries', 3, 'INSERT', false, '{1,4}', '{"names": ["Rovin"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 4}', NULL, NULL),
	(4, 90, 'location_discoveries', 4, 'INSERT', false, '{1,5}', '{"names": ["Edomir Barrow"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 5}', NULL, NULL),
	(4, 91, 'location_discoveries', 5, 'INSERT', false, '{1,6}', '{"names": ["Zeshava Turn"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 6}', NULL, NULL),
	(4, 92, 'location_discoveries', 6, 'INSERT', false, '{7,1}', '{"names": ["Neditsa Fork"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 7}', NULL, NULL),
	(4, 93, 'location_discoveries', 7, 'INSERT', false, '{1,8}', '{"names": ["Mine"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 8}', NULL, NULL),
	(4, 94, 'location_discoveries', 8, 'INSERT', false, '{9,1}', '{"names": ["Junction"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 9}', NULL, NULL),
	(4, 95, 'location_discoveries', 9, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 1, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 96, 'location_discoveries', 10, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 3, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 97, 'location_discoveries', 11, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 4, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 98, 'location_discoveries', 12, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 5, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 99, 'location_discoveries', 13, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 6, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 100, 'location_discoveries', 14, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 7, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 101, 'location_discoveries', 15, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 8, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 102, 'location_discoveries', 16, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 9, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 103, 'location_discoveries', 17, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 10, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 104, 'location_discoveries', 18, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 13, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 105, 'location_discoveries', 19, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 14, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 106, 'location_discoveries', 20, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 15, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 107, 'location_discoveries', 21, 'INSERT', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": 16, "party_id": 1, "location_id": 1}', NULL, NULL),
	(4, 108, 'location_discoveries', 22, 'INSERT', false, '{1,8}', '{"names": ["Mine"], "secret": false, "edge_id": 17, "party_id": 1, "location_id": 8}', NULL, NULL),
	(4, 109, 'location_discoveries', 1, 'UPDATE', false, '{1}', '{"names": ["Isle"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 1}', '[{"new": {"5": "20000000", "6": "1fc000000", "7": "3fe000000", "8": "3fe000000", "9": "3fe000000", "10": "7ff000000", "11": "ffe000000", "12": "ffe000000", "13": "ffe000000", "14": "7fc000000", "15": "3e0000000", "16": "f1f80000", "17": "fbf80000", "18": "7ff80000", "19": "3f800000", "20": "1f000000", "21": "7800000", "22": "7c00000", "23": "3e00000", "24": "1f00000", "25": "f80000", "26": "780000", "27": "380000", "28": "380000", "29": "380000"}, "old": null, "path": ["cells"]}]', NULL),
	(5, 110, 'location_parties', 1, 'UPDATE', false, '{8,10,1}', '{"name": "Owls", "names": ["Level 1"], "location_id": 10}', '[{"new": 10, "old": 8, "path": ["location_id"]}]', NULL),
	(5, 111, 'location_discoveries', 25, 'INSERT', false, '{8,10,1}', '{"names": ["Level 1"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 10}', NULL, NULL),
	(5, 112, 'location_discoveries', 26, 'INSERT', false, '{11,8,10,1}', '{"names": ["Muster"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 11}', NULL, NULL),
	(5, 113, 'location_discoveries', 22, 'UPDATE', false, '{1,8}', '{"names": ["Mine"], "secret": false, "edge_id": 17, "party_id": 1, "location_id": 8}', '[{"new": true, "old": false, "path": ["visited"]}]', NULL),
	(5, 114, 'location_discoveries', 28, 'INSERT', false, '{1,8}', '{"names": ["Mine"], "secret": false, "edge_id": 18, "party_id": 1, "location_id": 8}', NULL, NULL),
	(5, 115, 'location_discoveries', 29, 'INSERT', false, '{8,10,1}', '{"names": ["Level 1"], "secret": false, "edge_id": 31, "party_id": 1, "location_id": 10}', NULL, NULL),
	(5, 116, 'location_discoveries', 30, 'INSERT', false, '{8,10,1}', '{"names": ["Level 1"], "secret": false, "edge_id": 32, "party_id": 1, "location_id": 10}', NULL, NULL),
	(5, 117, 'location_discoveries', 25, 'UPDATE', false, '{8,10,1}', '{"names": ["Level 1"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 10}', '[{"new": {"0": "40000", "1": "180000", "2": "180000", "3": "80000", "4": "80000", "5": "80000", "6": "180000", "7": "80000", "8": "180000", "9": "80000", "10": "80000", "11": "80000", "12": "180000", "13": "1c0000", "14": "1c0000", "15": "1c0000", "16": "1c0000", "17": "1c0000", "18": "1c0000", "19": "3c0000", "20": "3c0000", "21": "1e0000", "22": "1c0000", "23": "1c0000", "24": "1c0000", "25": "80000", "26": "1c0000", "27": "1c0000", "28": "1c0000", "29": "1c0000"}, "old": null, "path": ["cells"]}]', NULL),
	(6, 118, 'location_parties', 1, 'UPDATE', false, '{11,8,10,1}', '{"name": "Owls", "names": ["Muster"], "location_id": 11}', '[{"new": 11, "old": 10, "path": ["location_id"]}]', NULL),
	(6, 119, 'location_discoveries', 26, 'UPDATE', false, '{11,8,10,1}', '{"names": ["Muster"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 11}', '[{"new": true, "old": false, "path": ["visited"]}]', NULL),
	(6, 120, 'location_discoveries', 36, 'INSERT', false, '{8,10,1}', '{"names": ["Level 1"], "secret": false, "edge_id": 19, "party_id": 1, "location_id": 10}', NULL, NULL),
	(6, 121, 'location_discoveries', 37, 'INSERT', false, '{8,10,1}', '{"names": ["Level 1"], "secret": false, "edge_id": 25, "party_id": 1, "location_id": 10}', NULL, NULL),
	(6, 122, 'location_discoveries', 25, 'UPDATE', false, '{8,10,1}', '{"names": ["Level 1"], "secret": false, "edge_id": null, "party_id": 1, "location_id": 10}', '[{"new": "1c0000", "old": "180000", "path": ["cells", "1"]}, {"new": "7c0000", "old": "3c0000", "path": ["cells", "19"]}, {"new": "7c0000", "old": "3c0000", "path": ["cells", "20"]}, {"new": "2fffff00", "old": "1e0000", "path": ["cells", "21"]}, {"new": "7fff000", "old": "1c0000", "path": ["cells", "22"]}, {"new": "1ff0000", "old": "1c0000", "path": ["cells", "23"]}, {"new": "1ff0000", "old": "1c0000", "path": ["cells", "24"]}, {"new": "1ff0000", "old": "80000", "path": ["cells", "25"]}, {"new": "1ff0000", "old": "1c0000", "path": ["cells", "26"]}, {"new": "fc0000", "old": "1c0000", "path": ["cells", "27"]}]', NULL),
	(7, 123, 'locations', 1, 'UPDATE', false, '{1}', '{"kind": "world", "name": "Isle", "slug": "isle", "secret": false, "owner_id": null, "parent_id": null, "was_edited": false}', '[{"new": true, "old": false, "path": ["edited"]}]', NULL),
	(7, 124, 'locations', 1, 'UPDATE', false, '{1}', '{"kind": "world", "name": "Isle", "slug": "isle", "secret": false, "owner_id": null, "parent_id": null, "was_edited": false}', '[{"new": 6, "old": 2, "path": ["representation_data", "biomes", "grid", "11", "30"]}, {"new": 4, "old": 3, "path": ["representation_data", "terrain", "grid", "10", "30"]}, {"new": 2, "old": 3, "path": ["representation_data", "terrain", "grid", "11", "30"]}, {"new": 420, "old": 84, "path": ["representation_data", "heightfield", "10", "30"]}, {"new": {"cells": {"30,10": [{"terrain": "hills"}, {"biomes": 2, "height": 84, "realms": 1, "terrain": 3}], "30,11": [{"terrain": "plains"}, {"biomes": 2, "height": 170, "realms": 1, "terrain": 3}]}}, "path": ["map_edits"]}, {"new": true, "old": false, "path": ["edited"]}]', NULL),
	(8, 125, 'locations', 1, 'UPDATE', false, '{1}', '{"kind": "world", "name": "Isle", "slug": "isle", "secret": false, "owner_id": null, "parent_id": null, "was_edited": true}', '[{"new": "Aln", "old": "Povna", "path": ["representation_data", "rivers", "0", "name"]}, {"new": "Ünïcode", "path": ["representation_data", "rivers", "0", "description"]}, {"new": {"river:Povna": {"name": "Aln", "description": "Ünïcode"}}, "path": ["map_edits", "features"]}]', NULL),
	(8, 126, 'locations', 2, 'UPDATE', false, '{1,2}', '{"kind": "city", "name": "Babotok", "slug": "babotok", "secret": false, "owner_id": 1, "parent_id": 1, "was_edited": false}', '[{"new": "A city on the Plain of Bramomir, on the river Aln. It is the capital of the Republic of Reshosk. A road leads north. About 23,000 people live here.", "old": "A city on the Plain of Bramomir, on the river Povna. It is the capital of the Republic of Reshosk. A road leads north. About 23,000 people live here.", "path": ["description"]}]', NULL),
	(9, 127, 'location_edges', 15, 'UPDATE', false, '{8,9,1}', '{"kind": "path", "names": ["Mine", "Junction"], "secret": false, "owner_id": 1, "to_location_id": 9, "from_location_id": 8}', '[{"new": 3, "path": ["attributes", "toll"]}, {"new": 2.5, "old": 2.3800916, "path": ["travel_cost"]}, {"new": {"attributes": {}, "travel_cost": 2.3800916}, "old": null, "path": ["as_generated"]}]', NULL),
	(10, 128, 'locations', 26, 'INSERT', false, '{1,26}', '{"kind": "place", "name": "Sketch", "slug": "sketch", "secret": false, "owner_id": null, "parent_id": 1}', NULL, NULL),
	(10, 129, 'location_edges', 53, 'INSERT', false, '{1,26,1,16}', '{"kind": "path", "names": ["Sketch", "The Eel"], "secret": false, "owner_id": 1, "to_location_id": 16, "from_location_id": 26}', NULL, NULL),
	(10, 130, 'location_edges', 54, 'INSERT', false, '{1,16,1,26}', '{"kind": "path", "names": ["The Eel", "Sketch"], "secret": false, "owner_id": 1, "to_location_id": 26, "from_location_id": 16}', NULL, NULL),
	(10, 131, 'locations', 26, 'UPDATE', false, '{1,26}', '{"kind": "place", "name": "Sketch", "slug": "sketch", "secret": false, "owner_id": null, "parent_id": 1, "was_edited": false}', NULL, '{"filled_at": null, "map_edits": null, "generation": {"seed": 7069280045890424}, "representation_data": null, "representation_type": null}'),
	(10, 132, 'location_images', 1, 'INSERT', false, '{1,26}', '{"names": ["Sketch"], "location_id": 26}', NULL, NULL),
	(11, 133, 'locations', 27, 'INSERT', false, '{1,27}', '{"kind": "hut", "name": "Hut", "slug": "hut", "secret": false, "owner_id": null, "parent_id": 1}', NULL, NULL),
	(12, 134, 'locations', 27, 'DELETE', false, '{1,27}', '{"kind": "hut", "name": "Hut", "slug": "hut", "secret": false, "owner_id": null, "parent_id": 1, "was_edited": false}', NULL, '{"id": 27, "key": null, "kind": "hut", "name": "Hut", "slug": "hut", "map_x": null, "map_y": null, "edited": false, "locked": false, "number": null, "secret": false, "owner_id": null, "revision": 1, "filled_at": null, "map_edits": null, "needs_map": true, "parent_id": 1, "attributes": {}, "created_at": "2026-12-29T23:29:57.765323+00:00", "generation": {"seed": 3066738071623527}, "updated_at": "2026-12-29T23:29:57.765323+00:00", "description": "", "representation_data": null, "representation_type": null}');

INSERT INTO public.location_changes VALUES
	(1, 1, '2026-12-29 23:29:56.726217+00', 'gm', 'generate', 1, NULL, NULL, NULL),
	(2, 2, '2026-12-29 23:29:57.213542+00', 'gm', 'generate', 1, NULL, NULL, NULL),
	(3, 3, '2026-12-29 23:29:57.346939+00', 'gm', 'generate', 1, NULL, NULL, NULL),
	(4, 4, '2026-12-29 23:29:57.412636+00', 'gm', 'add_party', 1, NULL, NULL, NULL),
	(5, 5, '2026-12-29 23:29:57.486278+00', 'gm', 'travel', 1, NULL, NULL, NULL),
	(6, 6, '2026-12-29 23:29:57.561248+00', 'gm', 'travel', 1, NULL, NULL, NULL),
	(7, 7, '2026-12-29 23:29:57.620504+00', 'gm', 'paint', 1, NULL, NULL, NULL),
	(8, 8, '2026-12-29 23:29:57.665976+00', 'gm', 'update_feature', 1, NULL, NULL, NULL),
	(9, 9, '2026-12-29 23:29:57.679886+00', 'gm', 'update_edge', 1, NULL, NULL, NULL),
	(10, 10, '2026-12-29 23:29:57.750579+00', 'gm', 'import', 1, NULL, NULL, NULL),
	(11, 11, '2026-12-29 23:29:57.773314+00', 'gm', 'add', 1, NULL, NULL, NULL),
	(12, 12, '2026-12-29 23:29:57.789957+00', 'gm', 'delete', 1, NULL, NULL, NULL);

INSERT INTO public.location_discoveries VALUES
	(2, 1, 2, NULL, false, false, NULL),
	(3, 1, 4, NULL, false, false, NULL),
	(4, 1, 5, NULL, false, false, NULL),
	(5, 1, 6, NULL, false, false, NULL),
	(6, 1, 7, NULL, false, false, NULL),
	(7, 1, 8, NULL, true, false, NULL),
	(8, 1, 9, NULL, false, false, NULL),
	(9, 1, 1, 1, false, false, NULL),
	(10, 1, 1, 3, true, false, NULL),
	(11, 1, 1, 4, true, false, NULL),
	(12, 1, 1, 5, true, false, NULL),
	(13, 1, 1, 6, true, false, NULL),
	(14, 1, 1, 7, true, false, NULL),
	(15, 1, 1, 8, true, false, NULL),
	(16, 1, 1, 9, true, false, NULL),
	(17, 1, 1, 10, true, false, NULL),
	(18, 1, 1, 13, true, false, NULL),
	(19, 1, 1, 14, true, false, NULL),
	(20, 1, 1, 15, true, false, NULL),
	(21, 1, 1, 16, true, false, NULL),
	(1, 1, 1, NULL, true, false, '{"5": "20000000", "6": "1fc000000", "7": "3fe000000", "8": "3fe000000", "9": "3fe000000", "10": "7ff000000", "11": "ffe000000", "12": "ffe000000", "13": "ffe000000", "14": "7fc000000", "15": "3e0000000", "16": "f1f80000", "17": "fbf80000", "18": "7ff80000", "19": "3f800000", "20": "1f000000", "21": "7800000", "22": "7c00000", "23": "3e00000", "24": "1f00000", "25": "f80000", "26": "780000", "27": "380000", "28": "380000", "29": "380000"}'),
	(22, 1, 8, 17, true, false, NULL),
	(28, 1, 8, 18, true, false, NULL),
	(29, 1, 10, 31, true, false, NULL),
	(30, 1, 10, 32, true, false, NULL),
	(26, 1, 11, NULL, true, false, NULL),
	(36, 1, 10, 19, false, false, NULL),
	(37, 1, 10, 25, false, false, NULL),
	(25, 1, 10, NULL, true, false, '{"0": "40000", "1": "1c0000", "2": "180000", "3": "80000", "4": "80000", "5": "80000", "6": "180000", "7": "80000", "8": "180000", "9": "80000", "10": "80000", "11": "80000", "12": "180000", "13": "1c0000", "14": "1c0000", "15": "1c0000", "16": "1c0000", "17": "1c0000", "18": "1c0000", "19": "7c0000", "20": "7c0000", "21": "2fffff00", "22": "7fff000", "23": "1ff0000", "24": "1ff0000", "25": "1ff0000", "26": "1ff0000", "27": "fc0000", "28": "1c0000", "29": "1c0000"}');

INSERT INTO public.location_edges VALUES
	(1, 1, 2, 0, 'entrance', 0, false, false, NULL, '{}', 1, 1, NULL, NULL, NULL),
	(2, 2, 1, 0, 'entrance', 0, false, false, NULL, '{}', 1, 1, NULL, NULL, NULL),
	(3, 2, 6, 0.7374531, 'road', 3414.21, false, false, '[[20, 28], [20, 27], [20, 26], [21, 25]]', '{}', 1, 1, NULL, NULL, NULL),
	(4, 6, 2, 0.6233336, 'road', 3414.21, false, false, '[[21, 25], [20, 26], [20, 27], [20, 28]]', '{}', 1, 1, NULL, NULL, NULL),
	(5, 4, 7, 1.5638709, 'road', 5828.43, false, false, '[[20, 17], [21, 17], [22, 17], [23, 17], [24, 18], [25, 19]]', '{}', 1, 1, NULL, NULL, NULL),
	(6, 7, 4, 1.3565901, 'road', 5828.43, false, false, '[[25, 19], [24, 18], [23, 17], [22, 17], [21, 17], [20, 17]]', '{}', 1, 1, NULL, NULL, NULL),
	(7, 6, 7, 1.9255777, 'road', 7656.85, false, false, '[[21, 25], [22, 24], [23, 23], [24, 22], [25, 21], [25, 20], [25, 19]]', '{}', 1, 1, NULL, NULL, NULL),
	(8, 7, 6, 1.5553662, 'road', 7656.85, false, false, '[[25, 19], [25, 20], [25, 21], [24, 22], [23, 23], [22, 24], [21, 25]]', '{}', 1, 1, NULL, NULL, NULL),
	(11, 6, 3, 3.0395861, 'road', 15656.85, false, false, '[[21, 25], [22, 25], [23, 25], [24, 25], [25, 25], [26, 25], [27, 25], [28, 25], [29, 25], [30, 26], [31, 27], [32, 28], [33, 29], [33, 30], [33, 31]]', '{}', 1, 1, NULL, NULL, NULL),
	(12, 3, 6, 3.1814395, 'road', 15656.85, false, false, '[[33, 31], [33, 30], [33, 29], [32, 28], [31, 27], [30, 26], [29, 25], [28, 25], [27, 25], [26, 25], [25, 25], [24, 25], [23, 25], [22, 25], [21, 25]]', '{}', 1, 1, NULL, NULL, NULL),
	(13, 9, 5, 0.8634651999999998, 'trail', 3828.43, false, false, '[[31, 14], [32, 14], [33, 13], [34, 12]]', '{}', 1, 1, NULL, NULL, NULL),
	(9, 7, 9, 2.1486287, 'trail', 8656.85, false, false, '[[25, 19], [26, 19], [27, 19], [28, 18], [29, 17], [30, 16], [30, 15], [31, 14]]', '{}', 1, 1, NULL, NULL, NULL),
	(14, 9, 7, 2.1486288000000004, 'trail', 8656.85, false, false, '[[31, 14], [30, 15], [30, 16], [29, 17], [28, 18], [27, 19], [26, 19], [25, 19]]', '{}', 1, 1, NULL, NULL, NULL),
	(10, 5, 9, 1.1137757, 'trail', 3828.43, false, false, '[[34, 12], [33, 13], [32, 14], [31, 14]]', '{}', 1, 1, NULL, NULL, NULL),
	(16, 9, 8, 1.7369949, 'path', 4828.43, false, false, '[[31, 14], [30, 13], [30, 12], [29, 11], [29, 10]]', '{}', 1, 1, NULL, NULL, NULL),
	(17, 8, 10, 0, 'entrance', 0, false, false, NULL, '{}', 8, 8, NULL, NULL, NULL),
	(18, 10, 8, 0, 'entrance', 0, false, false, NULL, '{}', 8, 8, NULL, NULL, NULL),
	(19, 11, 12, 0.00509193, 'corridor', 25.65, false, false, '[[20, 23], [19, 22], [19, 21], [19, 20], [19, 19], [19, 18], [19, 17], [19, 16], [19, 15], [19, 14], [19, 13], [19, 12], [19, 11], [19, 10], [19, 9], [19, 8], [18, 7]]', '{}', 10, 10, NULL, NULL, NULL),
	(20, 12, 11, 0.00509193, 'corridor', 25.65, false, false, '[[18, 7], [19, 8], [19, 9], [19, 10], [19, 11], [19, 12], [19, 13], [19, 14], [19, 15], [19, 16], [19, 17], [19, 18], [19, 19], [19, 20], [19, 21], [19, 22], [20, 23]]', '{}', 10, 10, NULL, NULL, NULL),
	(33, 16, 4, 2.8272336, 'path', 7414.21, false, false, '[[19, 10], [19, 11], [20, 12], [20, 13], [20, 14], [20, 15], [20, 16], [20, 17]]', '{}', 1, 1, NULL, NULL, NULL),
	(34, 4, 16, 2.5628271, 'path', 7414.21, false, false, '[[20, 17], [20, 16], [20, 15], [20, 14], [20, 13], [20, 12], [19, 11], [19, 10]]', '{}', 1, 1, NULL, NULL, NULL),
	(35, 17, 18, 0.00242063, 'door', 10.67, false, false, '[[12, 10], [12, 9], [11, 9], [11, 8], [11, 7], [11, 6], [10, 6], [9, 6]]', '{}', 16, 16, NULL, NULL, NULL),
	(21, 13, 14, 0.00521726, 'corridor', 22.6, false, false, '[[2, 17], [1, 16], [1, 15], [1, 14], [1, 13], [1, 12], [1, 11], [1, 10], [1, 9], [1, 8], [1, 7], [2, 7], [3, 7], [4, 7], [5, 8]]', '{}', 10, 10, NULL, NULL, NULL),
	(22, 14, 13, 0.00521726, 'corridor', 22.6, false, false, '[[5, 8], [4, 7], [3, 7], [2, 7], [1, 7], [1, 8], [1, 9], [1, 10], [1, 11], [1, 12], [1, 13], [1, 14], [1, 15], [1, 16], [2, 17]]', '{}', 10, 10, NULL, NULL, NULL),
	(23, 13, 15, 0.00327646, 'door', 16.5, true, false, '[[2, 17], [2, 18], [1, 19], [1, 20], [1, 21], [1, 22], [1, 23], [1, 24], [1, 25], [2, 25], [3, 26]]', '{}', 10, 10, NULL, NULL, NULL),
	(24, 15, 13, 0.00327646, 'door', 16.5, true, false, '[[3, 26], [2, 25], [1, 25], [1, 24], [1, 23], [1, 22], [1, 21], [1, 20], [1, 19], [2, 18], [2, 17]]', '{}', 10, 10, NULL, NULL, NULL),
	(25, 11, 13, 0.00673016, 'door', 33.9, false, false, '[[20, 23], [19, 23], [18, 23], [17, 22], [16, 22], [15, 22], [14, 22], [13, 22], [12, 22], [11, 22], [10, 22], [9, 22], [8, 22], [7, 22], [6, 22], [5, 22], [4, 22], [4, 21], [4, 20], [4, 19], [3, 18], [2, 17]]', '{"gate": "portcullis", "square": [16, 22]}', 10, 10, NULL, NULL, 'Indith''s hound key'),
	(26, 13, 11, 0.00673016, 'door', 33.9, false, false, '[[2, 17], [3, 18], [4, 19], [4, 20], [4, 21], [4, 22], [5, 22], [6, 22], [7, 22], [8, 22], [9, 22], [10, 22], [11, 22], [12, 22], [13, 22], [14, 22], [15, 22], [16, 22], [17, 22], [18, 23], [19, 23], [20, 23]]', '{"gate": "portcullis", "square": [16, 22]}', 10, 10, NULL, NULL, 'Indith''s hound key'),
	(27, 12, 14, 0.00405886, 'door', 20.45, false, false, '[[18, 7], [17, 7], [16, 7], [15, 7], [14, 7], [13, 7], [12, 7], [11, 7], [10, 7], [9, 7], [8, 7], [7, 7], [6, 7], [5, 8]]', '{"gate": "barred_door", "square": [7, 7]}', 10, 10, NULL, NULL, 'Indith''s bar 1.1'),
	(28, 14, 12, 0.00405886, 'door', 20.45, false, false, '[[5, 8], [6, 7], [7, 7], [8, 7], [9, 7], [10, 7], [11, 7], [12, 7], [13, 7], [14, 7], [15, 7], [16, 7], [17, 7], [18, 7]]', '{"gate": "barred_door", "square": [7, 7]}', 10, 10, NULL, NULL, NULL),
	(29, 12, 13, 0.01054911, 'door', 42.15, false, false, '[[18, 7], [18, 8], [18, 9], [18, 10], [17, 11], [16, 12], [16, 13], [16, 14], [16, 15], [16, 16], [16, 17], [16, 18], [16, 19], [15, 19], [14, 19], [13, 19], [12, 19], [11, 19], [10, 19], [9, 19], [8, 19], [7, 19], [6, 19], [5, 19], [4, 19], [3, 18], [2, 17]]', '{"gate": "barred_door", "square": [10, 19]}', 10, 10, NULL, NULL, 'Indith''s bar 1.2'),
	(30, 13, 12, 0.01054911, 'door', 42.15, false, false, '[[2, 17], [3, 18], [4, 19], [5, 19], [6, 19], [7, 19], [8, 19], [9, 19], [10, 19], [11, 19], [12, 19], [13, 19], [14, 19], [15, 19], [16, 19], [16, 18], [16, 17], [16, 16], [16, 15], [16, 14], [16, 13], [16, 12], [17, 11], [18, 10], [18, 9], [18, 8], [18, 7]]', '{"gate": "barred_door", "square": [10, 19]}', 10, 10, NULL, NULL, NULL),
	(31, 10, 11, 0.00163823, 'entrance', 8.25, false, false, '[[19, 28], [19, 27], [19, 26], [19, 25], [20, 24], [20, 23]]', '{}', 10, 10, NULL, NULL, NULL),
	(32, 11, 10, 0.00163823, 'entrance', 8.25, false, false, '[[20, 23], [20, 24], [19, 25], [19, 26], [19, 27], [19, 28]]', '{}', 10, 10, NULL, NULL, NULL),
	(36, 18, 17, 0.00242063, 'door', 10.67, false, false, '[[9, 6], [10, 6], [11, 6], [11, 7], [11, 8], [11, 9], [12, 9], [12, 10]]', '{}', 16, 16, NULL, NULL, NULL),
	(37, 17, 19, 0.00260863, 'door', 11.3, false, false, '[[12, 10], [12, 9], [11, 9], [10, 8], [9, 8], [8, 8], [7, 8], [6, 8]]', '{}', 16, 16, NULL, NULL, NULL),
	(38, 19, 17, 0.00260863, 'door', 11.3, false, false, '[[6, 8], [7, 8], [8, 8], [9, 8], [10, 8], [11, 9], [12, 9], [12, 10]]', '{}', 16, 16, NULL, NULL, NULL),
	(39, 17, 20, 0.00224339, 'door', 11.3, false, false, '[[12, 10], [12, 11], [11, 12], [10, 12], [9, 12], [8, 12], [7, 12], [6, 12]]', '{}', 16, 16, NULL, NULL, NULL),
	(40, 20, 17, 0.00224339, 'door', 11.3, false, false, '[[6, 12], [7, 12], [8, 12], [9, 12], [10, 12], [11, 12], [12, 11], [12, 10]]', '{}', 16, 16, NULL, NULL, NULL),
	(41, 16, 20, 0.00121032, 'entrance', 6.1, false, false, '[[9, 13], [9, 12], [8, 12], [7, 12], [6, 12]]', '{}', 16, 16, NULL, NULL, NULL),
	(42, 20, 16, 0.00121032, 'entrance', 6.1, false, false, '[[6, 12], [7, 12], [8, 12], [9, 12], [9, 13]]', '{}', 16, 16, NULL, NULL, NULL),
	(43, 21, 17, 0.00350827, 'stairs', 8.68, false, false, '[[13, 12], [13, 11], [12, 10]]', '{}', 16, 16, NULL, NULL, NULL),
	(44, 17, 21, 0.00350827, 'stairs', 8.68, false, false, '[[12, 10], [13, 11], [13, 12]]', '{}', 16, 16, NULL, NULL, NULL),
	(45, 22, 23, 0.00242063, 'door', 12.19, false, false, '[[11, 10], [12, 10], [12, 9], [12, 8], [11, 8], [11, 7], [11, 6], [10, 6], [9, 6]]', '{}', 21, 21, NULL, NULL, NULL),
	(46, 23, 22, 0.00242063, 'door', 12.19, false, false, '[[9, 6], [10, 6], [11, 6], [11, 7], [11, 8], [12, 8], [12, 9], [12, 10], [11, 10]]', '{}', 21, 21, NULL, NULL, NULL),
	(47, 22, 24, 0.00249405, 'door', 12.56, false, false, '[[11, 10], [11, 11], [10, 12], [9, 11], [9, 10], [9, 9], [8, 8], [7, 8]]', '{}', 21, 21, NULL, NULL, NULL),
	(48, 24, 22, 0.00249405, 'door', 12.56, false, false, '[[7, 8], [8, 8], [9, 9], [9, 10], [9, 11], [10, 12], [11, 11], [11, 10]]', '{}', 21, 21, NULL, NULL, NULL),
	(49, 22, 25, 0.00206614, 'door', 10.41, false, false, '[[11, 10], [11, 11], [10, 12], [9, 12], [8, 12], [7, 12], [6, 11]]', '{}', 21, 21, NULL, NULL, NULL),
	(50, 25, 22, 0.00206614, 'door', 10.41, false, false, '[[6, 11], [7, 12], [8, 12], [9, 12], [10, 12], [11, 11], [11, 10]]', '{}', 21, 21, NULL, NULL, NULL),
	(51, 21, 22, 0.00085582, 'entrance', 4.31, false, false, '[[13, 12], [12, 11], [11, 10]]', '{}', 21, 21, NULL, NULL, NULL),
	(52, 22, 21, 0.00085582, 'entrance', 4.31, false, false, '[[11, 10], [12, 11], [13, 12]]', '{}', 21, 21, NULL, NULL, NULL),
	(15, 8, 9, 2.5, 'path', 4828.43, false, false, '[[29, 10], [29, 11], [30, 12], [30, 13], [31, 14]]', '{"toll": 3}', 1, 1, NULL, '{"attributes": {}, "travel_cost": 2.3800916}', NULL),
	(53, 26, 16, 0.9646468, 'path', 3000, false, false, '[[22, 10], [21, 10], [20, 10], [19, 10]]', '{}', 1, 1, NULL, NULL, NULL),
	(54, 16, 26, 0.8913687, 'path', 3000, false, false, '[[19, 10], [20, 10], [21, 10], [22, 10]]', '{}', 1, 1, NULL, NULL, NULL);

INSERT INTO public.location_images VALUES
	(1, 26, '15b8ff13b4cc4d303f0c536af28a4ecce0c1397a0a0789013b81101262970306', 8, '\x89504e470d0a1a0a0000000d4948445200000040000000300800000000842023c3000003ee49444154789c6d96d192e43a08434122fbffdfbb06711fb09dccec757555f754c6ca41808d6765aeaccacaaaaa924a925adddd666de6e6eeee9845828cf93c118c5599b9b2b24641a5927a14aced9700099222c530eb56fcadcccc5c3512da0cad565b5b9b9bb93b468020495650d12d691364e67a19549f18cc3680f3080443547777b762655666e6cae3427d04c60283010ee2bcbf22ccba5b8a58b556fd6050bd365e02c00990089262774b525847e6ca75205e23a54360eee6806f032b483dd6ddad6eebc8952b771c2b0fc308c87a13c0af81c77ee9b1b68ed9ff8651f903e144e0b702ea19fb47db223357ae378c5b4f92fa105c801063dc7b7c8a2c36fa4ec31bc546b811104470ec97e2b86b91bb0c32579e9a18236f1a2e40c5d8cf295073778faaaaba0ab73354a5d625d815a0c7bad5edbbc0013f0457216bc2d808d6530504836126e9d9bbd39197a072634c3ad618d91a8201a8a7fb07bd03404855a5ac0f464d3254eaee2125c9b031df6e6b16c0a852ed9595b526113b8a6906006484b5e2c7cb516085543a2259bb1856e5aa54b5da36407747db672f28a9189224958eca8d636595bacd00049f56effd0550c5a91445ab25f5a89c58766d55a9cd012a3aecf3eebd5d9262daf6fe5dd217436d0ef29a79dfdda7e1a33f4bfd41c9b5324b06446c278bf7a451dbec093bbfce83d150edc630701b798fda7d586d81b639bcdbacadaf5ab75a956b19ff80ef0eeb77439b994d5bfdbb7a7ff5fed9ffff0f6de1b66b737fdccf09e2a002cd80c3e1eef3f0fcdffe0edb4ff6d97df602a0da2073469000701e7f9679bc3ff1b9bfa46833876453c72446e5e2ec157e8e3c9ccb6b27dadc59f3c5888820498cc85581073e6baa24babb0deea8d101190fb7c42b324271232e6aaaacbbdb910eed5e70927c626e63722e98831260b14e85cecbdbbcdcc1d26e20908c81882019a302008c1334fb9ec30e2c4395246b3387130c3e1123b1439968e2744774749b75bba79b333500fd9ea94f44309e27e2636a5071ee80366bf382bb57b1a4b9db26b913c53f0c8c63fbde0fa41930b7dbbe586c468b3bd43c11872218fc5ce4ed487743b14abfee85395767d3561882e8ee67b78617e08e7dbdf625f033dd0423b69797216ec339906e8662aaea05f30fc2242346684c8dddddeee9eee6cc31b05aef7c007fe7a351086e85883dcb1530f6638f7a67caf20f0218938ccbf0c49c2840ba8ffd9c41ada70a3e13ca1e5176322ec3e3668ef47de4bf23924e599bdb6e98774a3d163e11f1e203c53c43daef29ed45b8c9d8e90030f6a126800fc02170f816d8515c06c6837d20310b55bf008e07674cba46bec9f833fcc842f19703370473389cce8f91dcc978e06e86dc06defdfa2180d7851bc474c67fc28328859cfc2a9d0000000049454e44ae426082');

INSERT INTO public.location_parties VALUES
	(1, 'Owls', 11, NULL, NULL, '{seal}', NULL, 0);

INSERT INTO public.location_tokens VALUES
	(1, '\x5a41026ef6f4fe3195000277c98f1b43aca6ca6f67a130c1f66f613ceaeaf79b', 1, 1, 'Owls', '2026-12-29 23:29:57.754377+00');

INSERT INTO public.locations VALUES
	(2, 1, 'babotok', 'isle/babotok', 'Babotok', 'city', 'A city on the Plain of Bramomir, on the river Aln. It is the capital of the Republic of Reshosk. A road leads north. About 23,000 people live here.', NULL, 20.5, 28.5, NULL, NULL, '{"seed": 6522258077574425, "brief": {"language": "slavic", "population": 23000}}', NULL, 1, 'city-1', false, '{"population": 23000}', false, false, '{1,2}', 2, '2026-12-29 23:29:56.667418+00', '2026-12-29 23:29:57.640989+00', true, NULL),
	(3, 1, 'timistan', 'isle/timistan', 'Timistan', 'port', 'A port on the steppe, by the Drastenia Firth. It is the capital of the Theocracy of Kroshania. A road leads north-west. About 3,300 people live here.', NULL, 33.5, 31.5, NULL, NULL, '{"seed": 1897905912998061, "brief": {"language": "slavic", "population": 3300}}', NULL, 1, 'port-1', false, '{"population": 3300}', false, false, '{1,3}', 1, '2026-12-29 23:29:56.667418+00', '2026-12-29 23:29:56.667418+00', true, NULL),
	(4, 1, 'rovin', 'isle/rovin', 'Rovin', 'town', 'A town on the Plain of Bramomir. It lies in the Republic of Reshosk. A road leads east. About 3,000 people live here.', NULL, 20.5, 17.5, NULL, NULL, '{"seed": 1837586498083874, "brief": {"language": "slavic", "population": 3000}}', NULL, 1, 'town-1', false, '{"population": 3000}', false, false, '{1,4}', 1, '2026-12-29 23:29:56.667418+00', '2026-12-29 23:29:56.667418+00', true, NULL),
	(5, 1, 'edomir-barrow', 'isle/edomir-barrow', 'Edomir Barrow', 'dungeon', 'A dungeon in the taiga. It lies in the Theocracy of Kroshania.', NULL, 34.5, 12.5, NULL, NULL, '{"seed": 4187036410709566, "brief": {"theme": "crypt", "language": "slavic"}}', NULL, 1, 'dungeon-1', false, '{}', false, false, '{1,5}', 1, '2026-12-29 23:29:56.667418+00', '2026-12-29 23:29:56.667418+00', true, NULL),
	(6, 1, 'zeshava-turn', 'isle/zeshava-turn', 'Zeshava Turn', 'junction', 'A junction on the Plain of Bramomir. It lies in the Republic of Reshosk.', NULL, 21.5, 25.5, NULL, NULL, '{"seed": 4740985004672025}', NULL, 1, 'junction-21-25', false, '{}', false, false, '{1,6}', 1, '2026-12-29 23:29:56.667418+00', '2026-12-29 23:29:56.667418+00', true, NULL),
	(7, 1, 'neditsa-fork', 'isle/neditsa-fork', 'Neditsa Fork', 'junction', 'A junction in the hills. It lies in the Republic of Reshosk.', NULL, 25.5, 19.5, NULL, NULL, '{"seed": 6625687910410146}', NULL, 1, 'junction-25-19', false, '{}', false, false, '{1,7}', 1, '2026-12-29 23:29:56.667418+00', '2026-12-29 23:29:56.667418+00', true, NULL),
	(9, 1, 'junction', 'isle/junction', 'Junction', 'junction', '', NULL, 31.5, 14.5, NULL, NULL, '{"seed": 7012203300443980}', NULL, 1, NULL, false, '{}', false, false, '{1,9}', 1, '2026-12-29 23:29:57.164086+00', '2026-12-29 23:29:57.164086+00', true, NULL),
	(8, 1, 'mine', 'isle/mine', 'Mine', 'dungeon', 'The tin of this mine made the bells of three cities, and the fortune of Indith. The night shift went down one evening and has not yet come up.', NULL, 29.5, 10.5, NULL, NULL, '{"kept": [], "kind": "dungeon", "seed": 2, "brief": {}, "region": null, "options": {"pins": [], "size": [10, 10], "locks": 1, "rooms": [], "theme": "mine", "water": null, "levels": 1, "secrets": true, "tileset": null, "weights": {}}, "version": 3, "outcomes": [], "previous": null, "generator": "dungeon", "surroundings": {"bay": false, "sea": [], "lake": [], "biome": "taiga", "river": [], "roads": ["south"], "slope": [0.0075, 0.068], "height": 79, "climate": "cold", "terrain": "forest"}}', '2026-12-29 23:29:57.19892+00', NULL, NULL, false, '{}', false, false, '{1,8}', 2, '2026-12-29 23:29:57.164086+00', '2026-12-29 23:29:57.164086+00', true, NULL),
	(10, 8, 'level-1', 'isle/mine/level-1', 'Level 1', 'level', 'Candle smoke has drawn a black line along the roof.', 1, NULL, NULL, 'site_map', '{"wfc": {"grid": [[0, 0, 0, 0, 0, 119, 70, 0, 0, 0], [0, 0, 0, 0, 0, 52, 34, 0, 0, 0], [8, 78, 98, 2, 2, 48, 38, 7, 0, 0], [1, 77, 92, 0, 0, 58, 34, 1, 0, 0], [1, 5, 7, 0, 0, 101, 97, 5, 2, 7], [71, 122, 1, 0, 0, 1, 1, 0, 0, 1], [77, 81, 9, 2, 2, 6, 1, 0, 0, 1], [1, 5, 2, 4, 2, 102, 35, 74, 2, 6], [71, 90, 0, 0, 0, 88, 37, 121, 0, 0], [120, 92, 0, 0, 0, 0, 18, 0, 0, 0]], "pins": [], "tiles": ["rock", "tunnel 0", "tunnel 1", "rockfall 0", "rockfall 1", "turn 0", "turn 1", "turn 2", "turn 3", "junction 0", "junction 1", "junction 2", "junction 3", "crossing", "dead_end 0", "dead_end 1", "dead_end 2", "dead_end 3", "stairs_up 0", "stairs_up 1", "stairs_up 2", "stairs_up 3", "stairs_down 0", "stairs_down 1", "stairs_down 2", "stairs_down 3", "floor", "pool", "pit", "stalagmite", "column", "side 0", "side 1", "side 2", "side 3", "side_way 0", "side_way 1", "side_way 2", "side_way 3", "spur 0", "spur 1", "spur 2", "spur 3", "thick_side 0", "thick_side 1", "thick_side 2", "thick_side 3", "thick_way 0", "thick_way 1", "thick_way 2", "thick_way 3", "slant 0", "slant 1", "slant 2", "slant 3", "slant 4", "slant 5", "slant 6", "slant 7", "slant_way 0", "slant_way 1", "slant_way 2", "slant_way 3", "slant_way 4", "slant_way 5", "slant_way 6", "slant_way 7", "corner 0", "corner 1", "corner 2", "corner 3", "corner_way 0", "corner_way 1", "corner_way 2", "corner_way 3", "corner_way 4", "corner_way 5", "corner_way 6", "corner_way 7", "corner_ways 0", "corner_ways 1", "corner_ways 2", "corner_ways 3", "tight_corner 0", "tight_corner 1", "tight_corner 2", "tight_corner 3", "skew_corner 0", "skew_corner 1", "skew_corner 2", "skew_corner 3", "skew_corner 4", "skew_corner 5", "skew_corner 6", "skew_corner 7", "skew_way 0", "skew_way 1", "skew_way 2", "skew_way 3", "skew_way 4", "skew_way 5", "skew_way 6", "skew_way 7", "inner_corner 0", "inner_corner 1", "inner_corner 2", "inner_corner 3", "wide_inner_corner 0", "wide_inner_corner 1", "wide_inner_corner 2", "wide_inner_corner 3", "wide_inner_corner 4", "wide_inner_corner 5", "wide_inner_corner 6", "wide_inner_corner 7", "buttress 0", "buttress 1", "buttress 2", "buttress 3", "square_corner 0", "square_corner 1", "square_corner 2", "square_corner 3"], "width": 10, "height": 10, "tileset": "mine", "cells_per_tile": 3}, "areas": [{"kind": "room", "rects": [[21, 20, 1, 2], [17, 22, 6, 2], [17, 24, 7, 2], [22, 26, 1, 1]]}, {"kind": "room", "rects": [[15, 1, 4, 1], [16, 2, 4, 1], [16, 3, 6, 1], [15, 4, 6, 1], [17, 5, 5, 1], [17, 6, 3, 3], [15, 9, 6, 1], [16, 10, 5, 1], [15, 11, 6, 1], [16, 12, 4, 1]]}, {"kind": "room", "rects": [[1, 16, 4, 4]]}, {"kind": "room", "rects": [[5, 5, 1, 2], [4, 7, 3, 2], [3, 9, 4, 1], [4, 10, 4, 1]]}, {"kind": "room", "rects": [[4, 24, 1, 1], [1, 25, 5, 1], [1, 26, 4, 3]]}], "extra": {"founder": "Indith", "purposes": ["lamp_room", "sorting_floor", "mother_lode", "face", "private_seam"]}, "theme": "mine", "width": 30, "format": 1, "height": 30, "terrain": {"grid": [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 9, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 9, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 1, 15, 15, 1, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 15, 1, 15, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 15, 1, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 1, 1, 1, 13, 12, 12, 10, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 12, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0], [0, 1, 0, 1, 1, 1, 14, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 12, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 1, 4, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 5, 1, 1, 12, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 1, 1, 12, 15, 0, 1, 0, 0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 15, 8, 12, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 12, 0, 0, 1, 1, 1, 1, 1, 5, 5, 0], [0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0], [0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0], [0, 13, 12, 12, 12, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0], [0, 1, 1, 15, 12, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0], [0, 15, 1, 1, 12, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0], [0, 1, 1, 1, 12, 1, 1, 1, 1, 1, 10, 5, 5, 5, 5, 5, 1, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0], [0, 2, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 7, 0, 0, 0, 0, 0, 0, 1, 0], [0, 1, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 7, 0, 0, 0, 0, 0, 0, 1, 0], [0, 1, 0, 0, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 11, 12, 12, 12, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0], [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 12, 1, 14, 1, 0, 0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 12, 1, 1, 1, 6, 0, 0, 0, 0, 0, 0], [0, 1, 1, 1, 1, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 12, 1, 14, 1, 6, 0, 0, 0, 0, 0, 0], [0, 1, 1, 1, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0], [0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 1, 15, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]], "legend": [{"name": "wall", "color": "#35312d", "cover": "full", "speed": 0, "opaque": true, "walkable": false}, {"name": "floor", "color": "#e8dfc8", "speed": 1, "opaque": false, "walkable": true}, {"name": "secret_door", "color": "#7b4b94", "speed": 1, "opaque": true, "walkable": true}, {"name": "stairs_up", "color": "#6aa86f", "speed": 1, "opaque": false, "walkable": true}, {"name": "rubble", "color": "#a99f8c", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "shallows", "color": "#8dbbd6", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "crate", "color": "#ad8449", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "barrel", "color": "#8e6435", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "trough", "color": "#7d5430", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "sacks", "color": "#d3c19a", "cover": "half", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "barred_door", "color": "#6b4a2b", "speed": 1, "opaque": true, "walkable": true}, {"name": "portcullis", "color": "#565b63", "cover": "half", "speed": 1, "opaque": false, "walkable": true}, {"name": "rails", "color": "#6b6259", "speed": 1, "opaque": false, "walkable": true}, {"name": "ore_cart", "color": "#6f6a63", "cover": "half", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "pit_prop", "color": "#96683a", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "ore", "color": "#77726c", "cover": "half", "speed": 0.5, "opaque": false, "walkable": true}]}, "cell_size_m": 1.524}', '{"kept": [], "kind": "level", "seed": 7517071097347261, "brief": {"size": [10, 10], "depth": 1, "peers": [1], "story": "The tin of this mine made the bells of three cities, and the fortune of Indith. The night shift went down one evening and has not yet come up.", "levels": 1, "founder": "Indith", "stairs_up": [19, 28]}, "region": null, "options": {"pins": [], "size": [10, 10], "locks": 1, "rooms": [], "theme": "mine", "water": null, "secrets": true, "tileset": null, "weights": {}}, "version": 3, "outcomes": [], "previous": null, "generator": "level", "attributes": {"": {"inhabitants": "knockers"}, "room-1": {"treasure": "An assayer''s scales, with weights of gold. It is sunk in a barrel."}, "room-2": {"keys": ["Indith''s hound key"]}, "room-3": {"keys": ["Indith''s bar 1.2"], "signs": "Somebody small has just stopped giggling.", "hazard": "Firedamp has gathered under the roof. An open flame burns tall and blue, and then sets it off.", "treasure": "The true survey, which shows a lode that Indith kept quiet. It is on a ledge above the way in."}, "room-4": {"keys": ["Indith''s bar 1.1"]}, "room-5": {"treasure": "Nine uncut rubies in a tobacco tin. It is pushed into a crack, as far as an arm can reach."}}, "surroundings": null}', '2026-12-29 23:29:57.19892+00', 8, 'level-1', false, '{"inhabitants": "knockers"}', false, false, '{1,8,10}', 1, '2026-12-29 23:29:57.164086+00', '2026-12-29 23:29:57.164086+00', true, NULL),
	(11, 10, 'muster', 'isle/mine/level-1/muster', 'Muster', 'room', 'This small chamber is walled with rust-streaked stone, and two barrels stand by the walls. The rules of the mine are posted here, with the fine for each. To the west, a portcullis bears the sign of the hound.', 1, 20.5, 23.5, NULL, NULL, '{"seed": 6254524348370777, "brief": {"plot": [5, 7, 3, 2], "notes": {"treasure": "An assayer''s scales, with weights of gold. It is sunk in a barrel."}, "ground": [[21, 20, 1, 2], [17, 22, 6, 2], [17, 24, 7, 2], [22, 26, 1, 1]], "purpose": "lamp_room", "furnishing": [747413355, 19, 25]}}', NULL, 10, 'room-1', false, '{"treasure": "An assayer''s scales, with weights of gold. It is sunk in a barrel."}', false, false, '{1,8,10,11}', 1, '2026-12-29 23:29:57.164086+00', '2026-12-29 23:29:57.164086+00', true, NULL),
	(12, 10, 'ore-bins', 'isle/mine/level-1/ore-bins', 'Ore Bins', 'room', 'This chamber is walled with rust-streaked stone, and five heaps of ore lie across the floor. Sieves of every mesh hang from pegs.', 2, 18.5, 7.5, NULL, NULL, '{"seed": 2604289761565986, "brief": {"plot": [5, 0, 2, 5], "ground": [[15, 1, 4, 1], [16, 2, 4, 1], [16, 3, 6, 1], [15, 4, 6, 1], [17, 5, 5, 1], [17, 6, 3, 3], [15, 9, 6, 1], [16, 10, 5, 1], [15, 11, 6, 1], [16, 12, 4, 1]], "purpose": "sorting_floor", "furnishing": [734858609, 19, 12]}}', NULL, 10, 'room-2', false, '{"keys": ["Indith''s hound key"]}', false, false, '{1,8,10,12}', 1, '2026-12-29 23:29:57.164086+00', '2026-12-29 23:29:57.164086+00', true, NULL),
	(13, 10, 'indiths-find', 'isle/mine/level-1/indiths-find', 'Indith''s Find', 'room', 'This small chamber of rust-streaked stone holds two heaps of ore across the floor. The last pick stroke opened a hollow, and something has widened it from within. A door to the east is barred on this side.', 3, 2.5, 17.5, NULL, NULL, '{"seed": 4650318104448120, "brief": {"plot": [0, 5, 2, 2], "notes": {"signs": "Somebody small has just stopped giggling.", "hazard": "Firedamp has gathered under the roof. An open flame burns tall and blue, and then sets it off.", "treasure": "The true survey, which shows a lode that Indith kept quiet. It is on a ledge above the way in."}, "ground": [[1, 16, 4, 4]], "purpose": "mother_lode", "furnishing": [397048407, 4, 19]}}', NULL, 10, 'room-3', false, '{"keys": ["Indith''s bar 1.2"], "signs": "Somebody small has just stopped giggling.", "hazard": "Firedamp has gathered under the roof. An open flame burns tall and blue, and then sets it off.", "treasure": "The true survey, which shows a lode that Indith kept quiet. It is on a ledge above the way in."}', false, false, '{1,8,10,13}', 1, '2026-12-29 23:29:57.164086+00', '2026-12-29 23:29:57.164086+00', true, NULL),
	(14, 10, 'crosscut', 'isle/mine/level-1/crosscut', 'Crosscut', 'room', 'Here is a small chamber with a heap of ore on the north side. The face is chalked into pitches, each with its bid. A door to the east is barred on this side.', 4, 5.5, 8.5, NULL, NULL, '{"seed": 2767693649714116, "brief": {"plot": [1, 2, 2, 2], "ground": [[5, 5, 1, 2], [4, 7, 3, 2], [3, 9, 4, 1], [4, 10, 4, 1]], "purpose": "face", "furnishing": [538143926, 6, 7]}}', NULL, 10, 'room-4', false, '{"keys": ["Indith''s bar 1.1"]}', false, false, '{1,8,10,14}', 1, '2026-12-29 23:29:57.164086+00', '2026-12-29 23:29:57.164086+00', true, NULL),
	(15, 10, 'thieves-stope', 'isle/mine/level-1/thieves-stope', 'Thieves'' Stope', 'room', 'In this small chamber, four heaps of ore lie by the walls. Four shares are chalked up, and three are crossed out.', 5, 3.5, 26.5, NULL, NULL, '{"seed": 2317059528579588, "brief": {"plot": [0, 8, 2, 2], "notes": {"treasure": "Nine uncut rubies in a tobacco tin. It is pushed into a crack, as far as an arm can reach."}, "ground": [[4, 24, 1, 1], [1, 25, 5, 1], [1, 26, 4, 3]], "purpose": "private_seam", "furnishing": [199484805, 1, 25]}}', NULL, 10, 'room-5', false, '{"treasure": "Nine uncut rubies in a tobacco tin. It is pushed into a crack, as far as an arm can reach."}', true, false, '{1,8,10,15}', 1, '2026-12-29 23:29:57.164086+00', '2026-12-29 23:29:57.164086+00', true, NULL),
	(16, 1, 'the-eel', 'isle/the-eel', 'The Eel', 'building', 'A house of timber and plaster, two storeys, with a wing. Its door faces south, and the ground floor has a living room, two bedrooms and a pantry. Those who sleep here say that it is haunted.', NULL, 19.5, 10.5, 'battle_map', '{"wfc": {"grid": [[20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 5, 0, 0, 17, 0, 0, 4, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 1, 19, 19, 19, 19, 19, 1, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 18, 19, 19, 19, 19, 19, 1, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 5, 0, 6, 0, 8, 0, 0, 0, 6, 0, 4, 20, 20, 20, 20], [20, 20, 20, 20, 1, 19, 19, 19, 1, 19, 19, 19, 19, 19, 1, 20, 20, 20, 20], [20, 20, 20, 20, 18, 19, 19, 19, 1, 19, 19, 19, 19, 19, 18, 20, 20, 20, 20], [20, 20, 20, 20, 9, 0, 0, 8, 3, 19, 19, 19, 19, 19, 1, 20, 20, 20, 20], [20, 20, 20, 20, 1, 19, 19, 1, 19, 19, 19, 19, 19, 19, 1, 20, 20, 20, 20], [20, 20, 20, 20, 18, 19, 19, 1, 19, 19, 19, 19, 19, 19, 1, 20, 20, 20, 20], [20, 20, 20, 20, 2, 0, 17, 6, 0, 15, 0, 0, 17, 0, 3, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20]], "pins": [], "tiles": ["wall 0", "wall 1", "corner 0", "corner 1", "corner 2", "corner 3", "tee 0", "tee 1", "tee 2", "tee 3", "cross", "wall_end 0", "wall_end 1", "wall_end 2", "wall_end 3", "door 0", "door 1", "window 0", "window 1", "floor", "grass", "street", "table", "chair", "bed", "counter", "shelf", "hearth", "crate", "barrel", "anvil", "altar", "statue", "pillar", "well", "pit", "rubble", "shallows"], "width": 19, "height": 18, "tileset": "interior", "cells_per_tile": 1}, "areas": [{"kind": "room", "rects": [[9, 8, 5, 5], [8, 11, 1, 2]]}, {"kind": "room", "rects": [[7, 5, 5, 2]]}, {"kind": "room", "rects": [[5, 8, 3, 2]]}, {"kind": "room", "rects": [[5, 11, 2, 2]]}], "extra": {"lie": 4, "use": "house", "door": [9, 13], "scene": "interior"}, "theme": "timber_house", "width": 19, "format": 1, "height": 18, "terrain": {"grid": [[12, 12, 10, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12], [12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12], [11, 12, 12, 12, 12, 12, 10, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12], [12, 12, 12, 12, 11, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12], [12, 11, 12, 12, 12, 12, 0, 0, 0, 3, 0, 0, 0, 12, 12, 12, 12, 12, 12], [12, 12, 12, 12, 12, 12, 0, 19, 1, 1, 18, 17, 0, 12, 12, 12, 12, 12, 12], [12, 12, 12, 12, 9, 12, 3, 7, 7, 1, 1, 1, 0, 12, 12, 12, 12, 12, 10], [13, 13, 12, 12, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 12, 12, 12, 12], [13, 13, 12, 12, 0, 15, 15, 15, 2, 1, 1, 1, 8, 8, 0, 12, 12, 12, 12], [13, 13, 12, 12, 3, 20, 20, 9, 0, 1, 6, 6, 1, 1, 3, 12, 12, 12, 12], [12, 12, 12, 12, 0, 0, 0, 0, 0, 1, 5, 5, 1, 21, 0, 12, 12, 12, 12], [12, 12, 12, 12, 0, 7, 18, 0, 16, 1, 6, 6, 1, 1, 0, 12, 12, 12, 12], [12, 12, 12, 12, 3, 7, 1, 2, 1, 1, 1, 1, 1, 4, 0, 12, 12, 12, 12], [10, 12, 12, 22, 0, 0, 3, 0, 0, 2, 0, 0, 3, 0, 0, 12, 12, 12, 12], [12, 12, 12, 12, 12, 12, 12, 12, 12, 14, 12, 12, 12, 12, 12, 12, 12, 12, 12], [14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14], [14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14], [14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14]], "legend": [{"name": "wall", "color": "#35312d", "cover": "full", "speed": 0, "opaque": true, "walkable": false}, {"name": "floor", "color": "#e8dfc8", "speed": 1, "opaque": false, "walkable": true}, {"name": "door", "color": "#8a5a2b", "speed": 1, "opaque": true, "walkable": true}, {"name": "window", "color": "#9cc7de", "cover": "three_quarters", "speed": 0, "opaque": false, "walkable": false}, {"name": "stairs_up", "color": "#6aa86f", "speed": 1, "opaque": false, "walkable": true}, {"name": "table", "color": "#9a6b3c", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "chair", "color": "#b98c58", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "bed", "color": "#b56a63", "cover": "half", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "hearth", "color": "#d2692f", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "barrel", "color": "#8e6435", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "bush", "color": "#5f8f47", "cover": "half", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "tree", "color": "#2f6136", "cover": "three_quarters", "speed": 0, "opaque": true, "walkable": false}, {"name": "grass", "color": "#a3bd73", "speed": 1, "opaque": false, "walkable": true}, {"name": "garden", "color": "#86ae66", "speed": 0.6, "opaque": false, "walkable": true}, {"name": "street", "color": "#d6c8a8", "speed": 1, "opaque": false, "walkable": true}, {"name": "stone_floor", "color": "#b5ad9c", "speed": 1, "opaque": false, "walkable": true}, {"name": "armchair", "color": "#8c3b34", "cover": "half", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "clothes_chest", "color": "#96683a", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "wardrobe", "color": "#7d5430", "cover": "three_quarters", "speed": 0, "opaque": false, "walkable": false}, {"name": "nightstand", "color": "#96683a", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "jars", "color": "#7d5430", "cover": "three_quarters", "speed": 0, "opaque": false, "walkable": false}, {"name": "baskets", "color": "#b99552", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "firewood", "color": "#8a6238", "cover": "half", "speed": 0.5, "opaque": false, "walkable": true}]}, "cell_size_m": 1.524}', '{"kept": [], "kind": "building", "seed": 4, "brief": {}, "region": null, "options": {"use": "house", "door": null, "pins": [], "size": null, "biome": null, "cellar": null, "ruined": false, "wealth": null, "storeys": null, "tileset": null, "weights": {}}, "version": 1, "outcomes": [], "previous": null, "generator": "building", "attributes": {"": {"use": "house"}}, "surroundings": {"bay": false, "sea": [], "lake": [], "biome": "grassland", "river": [], "roads": ["south"], "slope": [-0.014, 0.055], "height": 112, "climate": "temperate", "terrain": "plains"}}', '2026-12-29 23:29:57.337166+00', NULL, NULL, false, '{"use": "house"}', false, false, '{1,16}', 3, '2026-12-29 23:29:57.323718+00', '2026-12-29 23:29:57.323718+00', true, NULL),
	(17, 16, 'living-room', 'isle/the-eel/living-room', 'Living Room', 'room', 'A fair-sized living room, 30 by 25 feet, where a hearth stands in the north-east corner. It also has a table, an armchair and a pair of baskets. The beams are black with years of smoke. Stairs lead up.', 1, 12.5, 10.5, NULL, NULL, '{"seed": 4294158284423233, "brief": {"lie": 4, "ground": [[9, 8, 5, 5], [8, 11, 1, 2]], "purpose": "living"}}', NULL, 16, 'room-1', false, '{}', false, false, '{1,16,17}', 1, '2026-12-29 23:29:57.323718+00', '2026-12-29 23:29:57.323718+00', true, NULL),
	(18, 16, 'bedroom', 'isle/the-eel/bedroom', 'Bedroom', 'room', 'A narrow bedroom, floored with oak boards, has a bed in the south-west corner. It also has a nightstand, a wardrobe and a chest. Somebody''s height is notched in the doorpost, year by year. Three knocks sound in the wall, and then no more. Two windows look north and west.', 2, 9.5, 6.5, NULL, NULL, '{"seed": 36295302903672, "brief": {"lie": 4, "ground": [[7, 5, 5, 2]], "purpose": "bedroom"}}', NULL, 16, 'room-2', false, '{}', false, false, '{1,16,18}', 1, '2026-12-29 23:29:57.323718+00', '2026-12-29 23:29:57.323718+00', true, NULL),
	(19, 16, 'pantry', 'isle/the-eel/pantry', 'Pantry', 'room', 'A cramped pantry with two shelves of jars against the walls. A second look finds a barrel. A cheese is ripening somewhere, and says so. A window looks west.', 3, 6.5, 8.5, NULL, NULL, '{"seed": 8433516245360402, "brief": {"lie": 4, "ground": [[5, 8, 3, 2]], "purpose": "pantry"}}', NULL, 16, 'room-3', false, '{}', false, false, '{1,16,19}', 1, '2026-12-29 23:29:57.323718+00', '2026-12-29 23:29:57.323718+00', true, NULL),
	(20, 16, 'bedroom-2', 'isle/the-eel/bedroom-2', 'Bedroom 2', 'room', 'A cramped bedroom, floored with oak boards, has a bed on the west side. It also has a wardrobe. Lavender has been strewn against the moths. Two windows look south and west.', 4, 6.5, 12.5, NULL, NULL, '{"seed": 7882090019826121, "brief": {"lie": 4, "ground": [[5, 11, 2, 2]], "purpose": "bedroom"}}', NULL, 16, 'room-4', false, '{}', false, false, '{1,16,20}', 1, '2026-12-29 23:29:57.323718+00', '2026-12-29 23:29:57.323718+00', true, NULL),
	(21, 16, 'second-floor', 'isle/the-eel/second-floor', 'Second Floor', 'level', 'The second floor has a landing, two bedrooms and a storeroom.', 5, 13.5, 12.5, 'battle_map', '{"wfc": {"grid": [[20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 5, 0, 0, 17, 0, 0, 4, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 1, 19, 19, 19, 19, 19, 1, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 18, 19, 19, 19, 19, 19, 18, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 5, 0, 6, 0, 0, 0, 8, 0, 6, 0, 4, 20, 20, 20, 20], [20, 20, 20, 20, 1, 19, 19, 19, 19, 19, 1, 19, 19, 19, 1, 20, 20, 20, 20], [20, 20, 20, 20, 18, 19, 19, 19, 19, 19, 1, 19, 19, 19, 18, 20, 20, 20, 20], [20, 20, 20, 20, 9, 0, 0, 0, 8, 0, 3, 19, 19, 19, 1, 20, 20, 20, 20], [20, 20, 20, 20, 1, 19, 19, 19, 1, 19, 19, 19, 19, 19, 1, 20, 20, 20, 20], [20, 20, 20, 20, 18, 19, 19, 19, 1, 19, 19, 19, 19, 19, 1, 20, 20, 20, 20], [20, 20, 20, 20, 2, 0, 0, 0, 6, 17, 0, 0, 0, 0, 3, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20], [20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 20]], "pins": [], "tiles": ["wall 0", "wall 1", "corner 0", "corner 1", "corner 2", "corner 3", "tee 0", "tee 1", "tee 2", "tee 3", "cross", "wall_end 0", "wall_end 1", "wall_end 2", "wall_end 3", "door 0", "door 1", "window 0", "window 1", "floor", "grass", "street", "table", "chair", "bed", "counter", "shelf", "hearth", "crate", "barrel", "anvil", "altar", "statue", "pillar", "well", "pit", "rubble", "shallows"], "width": 19, "height": 18, "tileset": "interior", "cells_per_tile": 1}, "areas": [{"kind": "room", "rects": [[11, 8, 3, 5], [9, 11, 2, 2]]}, {"kind": "room", "rects": [[7, 5, 5, 2]]}, {"kind": "room", "rects": [[5, 8, 5, 2]]}, {"kind": "room", "rects": [[5, 11, 3, 2]]}], "extra": {"lie": 4, "use": "house", "scene": "interior"}, "theme": "timber_house", "width": 19, "format": 1, "height": 18, "terrain": {"grid": [[7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7, 0, 0, 0, 3, 0, 0, 0, 7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7, 0, 5, 5, 9, 11, 10, 0, 7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7, 3, 12, 1, 1, 1, 1, 3, 7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 7, 7, 7, 7], [7, 7, 7, 7, 0, 13, 1, 1, 1, 14, 0, 1, 1, 15, 0, 7, 7, 7, 7], [7, 7, 7, 7, 3, 14, 1, 6, 1, 1, 0, 9, 1, 1, 3, 7, 7, 7, 7], [7, 7, 7, 7, 0, 0, 0, 0, 0, 2, 0, 8, 8, 1, 0, 7, 7, 7, 7], [7, 7, 7, 7, 0, 12, 1, 1, 0, 1, 16, 1, 1, 1, 0, 7, 7, 7, 7], [7, 7, 7, 7, 3, 5, 5, 1, 2, 1, 1, 1, 1, 4, 0, 7, 7, 7, 7], [7, 7, 7, 7, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7]], "legend": [{"name": "wall", "color": "#35312d", "cover": "full", "speed": 0, "opaque": true, "walkable": false}, {"name": "floor", "color": "#e8dfc8", "speed": 1, "opaque": false, "walkable": true}, {"name": "door", "color": "#8a5a2b", "speed": 1, "opaque": true, "walkable": true}, {"name": "window", "color": "#9cc7de", "cover": "three_quarters", "speed": 0, "opaque": false, "walkable": false}, {"name": "stairs_down", "color": "#b5533c", "speed": 1, "opaque": false, "walkable": true}, {"name": "bed", "color": "#b56a63", "cover": "half", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "barrel", "color": "#8e6435", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "open_air", "color": "#56604f", "speed": 0, "opaque": false, "walkable": false}, {"name": "rug", "color": "#a8433a", "speed": 1, "opaque": false, "walkable": true}, {"name": "clothes_chest", "color": "#96683a", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "wardrobe", "color": "#7d5430", "cover": "three_quarters", "speed": 0, "opaque": false, "walkable": false}, {"name": "washstand", "color": "#b07f4a", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "nightstand", "color": "#96683a", "cover": "half", "speed": 0, "opaque": false, "walkable": false}, {"name": "jars", "color": "#7d5430", "cover": "three_quarters", "speed": 0, "opaque": false, "walkable": false}, {"name": "sacks", "color": "#d3c19a", "cover": "half", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "candle_stand", "color": "#44484e", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "potted_plant", "color": "#5f8f47", "speed": 0.5, "opaque": false, "walkable": true}]}, "cell_size_m": 1.524}', '{"kept": [], "kind": "level", "seed": 4357820427195449, "brief": {"shell": {"door": "south", "moat": false, "roof": false, "seed": 4, "size": [19, 18], "biome": "grassland", "around": [], "bailey": [], "blocks": [{"use": "house", "hall": [[9, 8, 5, 5]], "doors": [[9, 13, 1, 1]], "wings": [[[5, 8, 9, 5], 2, false], [[7, 5, 5, 3], 2, false]], "stairs": [[13, 12, 1, 1], [12, 12, 1, 1], [12, 11, 2, 1]]}], "cellar": false, "paving": [], "ruined": false, "wealth": "modest", "climate": "temperate", "curtain": [], "neighbours": []}, "number": 2}, "region": null, "options": {"use": null, "door": null, "pins": [], "size": null, "biome": null, "cellar": null, "ruined": false, "wealth": null, "storeys": null, "tileset": null, "weights": {}}, "version": 1, "outcomes": [], "previous": null, "generator": "building", "surroundings": {"bay": false, "sea": [], "lake": [], "biome": "", "river": [], "roads": [], "slope": [0.0, 0.0], "height": 0, "climate": "temperate", "terrain": "stairs_up"}}', '2026-12-29 23:29:57.337166+00', 16, 'floor-2', false, '{}', false, false, '{1,16,21}', 1, '2026-12-29 23:29:57.323718+00', '2026-12-29 23:29:57.323718+00', true, NULL),
	(22, 21, 'landing', 'isle/the-eel/second-floor/landing', 'Landing', 'room', 'In this irregular landing, a rug lies against the west wall. It also holds a chest and a potted plant. One board creaks, and the household knows which. Wet footprints start in the middle of the floor. Stairs lead down.', 1, 11.5, 10.5, NULL, NULL, '{"seed": 5402100868545794, "brief": {"lie": 4, "ground": [[11, 8, 3, 5], [9, 11, 2, 2]], "purpose": "landing"}}', NULL, 21, 'room-1', false, '{}', false, false, '{1,16,21,22}', 1, '2026-12-29 23:29:57.323718+00', '2026-12-29 23:29:57.323718+00', true, NULL),
	(23, 21, 'bedroom', 'isle/the-eel/second-floor/bedroom', 'Bedroom', 'room', 'A narrow bedroom, 25 by 10 feet, with a bed in the north-west corner. It has a nightstand, a wardrobe and a chest too. A dried posy is pinned to the wall. Three windows look north, east and west.', 2, 9.5, 6.5, NULL, NULL, '{"seed": 7375483703413365, "brief": {"lie": 4, "ground": [[7, 5, 5, 2]], "purpose": "bedroom"}}', NULL, 21, 'room-2', false, '{}', false, false, '{1,16,21,23}', 1, '2026-12-29 23:29:57.323718+00', '2026-12-29 23:29:57.323718+00', true, NULL),
	(24, 21, 'storeroom', 'isle/the-eel/second-floor/storeroom', 'Storeroom', 'room', 'A narrow storeroom, with oak boards underfoot and two piles of sacks against the walls. It also holds a barrel and a shelf of jars. Drag marks cross the floor. A window looks west.', 3, 7.5, 8.5, NULL, NULL, '{"seed": 5414457174240556, "brief": {"lie": 4, "ground": [[5, 8, 5, 2]], "purpose": "store"}}', NULL, 21, 'room-3', false, '{}', false, false, '{1,16,21,24}', 1, '2026-12-29 23:29:57.323718+00', '2026-12-29 23:29:57.323718+00', true, NULL),
	(25, 21, 'bedroom-2', 'isle/the-eel/second-floor/bedroom-2', 'Bedroom 2', 'room', 'This cramped bedroom shows a bed in the south-west corner, and worn boards underfoot. It has a nightstand too. A nightshirt hangs behind the door. A window looks west.', 4, 6.5, 11.5, NULL, NULL, '{"seed": 4759761903403272, "brief": {"lie": 4, "ground": [[5, 11, 3, 2]], "purpose": "bedroom"}}', NULL, 21, 'room-4', false, '{}', false, false, '{1,16,21,25}', 1, '2026-12-29 23:29:57.323718+00', '2026-12-29 23:29:57.323718+00', true, NULL),
	(1, NULL, 'isle', 'isle', 'Isle', 'world', '', NULL, NULL, NULL, 'world_map', '{"wfc": {"grid": [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0], [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 1, 0], [0, 1, 3, 2, 4, 4, 3, 4, 4, 3, 1, 0], [0, 1, 3, 4, 2, 3, 4, 4, 4, 3, 1, 0], [0, 1, 2, 4, 2, 4, 4, 4, 3, 3, 1, 0], [0, 1, 2, 2, 2, 2, 2, 2, 2, 3, 1, 0], [0, 1, 1, 2, 2, 2, 2, 2, 2, 3, 1, 0], [0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]], "pins": [], "tiles": ["ocean", "coast", "plains", "forest", "hills", "mountains"], "width": 12, "height": 10, "tileset": "overworld", "cells_per_tile": 4}, "lakes": [], "roads": [{"kind": "road", "points": [[20, 28], [20, 27], [20, 26], [21, 25]]}, {"kind": "road", "points": [[20, 17], [21, 17], [22, 17], [23, 17], [24, 18], [25, 19]]}, {"kind": "road", "points": [[21, 25], [22, 24], [23, 23], [24, 22], [25, 21], [25, 20], [25, 19]]}, {"kind": "trail", "points": [[25, 19], [26, 19], [27, 19], [28, 18], [29, 17], [30, 16], [30, 15], [31, 14], [32, 14], [33, 13], [34, 12]]}, {"kind": "road", "points": [[21, 25], [22, 25], [23, 25], [24, 25], [25, 25], [26, 25], [27, 25], [28, 25], [29, 25], [30, 26], [31, 27], [32, 28], [33, 29], [33, 30], [33, 31]]}], "width": 48, "biomes": {"grid": [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 2, 2, 2, 2, 2, 2, 2, 6, 2, 2, 2, 2, 2, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 4, 4, 4, 6, 6, 4, 4, 4, 4, 6, 6, 2, 2, 2, 2, 6, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 2, 4, 4, 4, 4, 6, 6, 6, 6, 6, 6, 6, 2, 2, 2, 2, 6, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 4, 4, 4, 4, 4, 4, 6, 6, 6, 6, 6, 6, 6, 2, 2, 6, 6, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 3, 3, 6, 6, 6, 6, 2, 2, 2, 6, 6, 6, 6, 2, 2, 2, 2, 2, 2, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 3, 3, 3, 4, 4, 4, 5, 4, 4, 4, 4, 4, 4, 6, 6, 3, 6, 6, 6, 6, 6, 6, 6, 6, 6, 2, 2, 2, 2, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 3, 4, 4, 4, 5, 5, 5, 5, 4, 4, 4, 3, 3, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 2, 3, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 3, 6, 4, 4, 5, 5, 5, 5, 4, 4, 4, 3, 3, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 3, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 3, 3, 3, 5, 5, 4, 4, 4, 4, 4, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 3, 3, 3, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 5, 5, 5, 4, 4, 4, 4, 4, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 3, 3, 3, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 3, 3, 3, 3, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 6, 6, 6, 6, 6, 6, 6, 6, 6, 3, 3, 3, 3, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 4, 4, 4, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 4, 4, 4, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 3, 4, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 4, 3, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 4, 3, 3, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0, 4, 0, 0, 0, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 0, 0, 3, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]], "legend": [{"name": "water", "color": "#5b93c7", "cover": "bare", "pools": false, "symbol": "other", "climate": null, "scatter": null}, {"name": "swamp", "color": "#6f8f6e", "cover": "bare", "pools": true, "symbol": "reeds", "climate": null, "scatter": [16.0, 0.9]}, {"name": "taiga", "color": "#4f7a5e", "cover": "trees", "pools": false, "symbol": "firs", "climate": "cold", "scatter": null}, {"name": "temperate forest", "color": "#5c9449", "cover": "trees", "pools": false, "symbol": "trees", "climate": "temperate", "scatter": null}, {"name": "grassland", "color": "#a9c46c", "cover": "grass", "pools": false, "symbol": "tuft", "climate": "temperate", "scatter": [25.0, 0.45]}, {"name": "steppe", "color": "#c9c486", "cover": "grass", "pools": false, "symbol": "shrubs", "climate": null, "scatter": [26.0, 0.45]}, {"name": "moor", "color": "#94896f", "cover": "scrub", "pools": false, "symbol": "heather", "climate": "cold", "scatter": [19.0, 0.7]}]}, "format": 1, "height": 40, "ranges": [], "realms": {"grid": [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]], "legend": [{"form": "", "name": "", "color": "#d9d4c7", "capital": null, "description": ""}, {"form": "republic", "name": "Reshosk", "color": "#8631aa", "capital": "city-1", "description": "A republic of grassland, on the sea."}, {"form": "theocracy", "name": "Kroshania", "color": "#d3d369", "capital": "port-1", "description": "A theocracy of moor, grassland and taiga, on the sea."}]}, "rivers": [{"flow": [8, 13, 19, 20, 48, 50, 53, 53, 53, 69, 70, 75, 83, 87, 88, 90, 90], "name": "Aln", "points": [[22, 18], [21, 18], [20, 18], [19, 18], [18, 19], [18, 20], [18, 21], [17, 22], [17, 23], [18, 24], [18, 25], [19, 26], [19, 27], [20, 28], [20, 29], [19, 30], [19, 31]], "ends_in": "sea", "description": "Ünïcode"}], "terrain": {"grid": [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 0, 0, 0], [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1, 1, 3, 3, 3, 3, 1, 1, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 4, 3, 3, 3, 3, 3, 3, 3, 3, 3, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 2, 2, 2, 4, 4, 2, 2, 2, 2, 4, 4, 3, 3, 3, 3, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 2, 2, 2, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 1, 1, 1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 3, 3, 3, 3, 2, 2, 2, 4, 2, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 1, 1, 1, 1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 3, 3, 3, 2, 2, 2, 4, 2, 4, 2, 2, 2, 2, 4, 4, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 1, 1, 1, 1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 1, 3, 3, 2, 2, 4, 4, 4, 4, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 1, 1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 1, 3, 3, 4, 4, 4, 4, 4, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 1, 1, 1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 3, 3, 3, 4, 4, 4, 2, 2, 2, 2, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 1, 1, 1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 2, 2, 2, 2, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 1, 1, 1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 4, 4, 4, 2, 2, 2, 2, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 1, 1, 1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 4, 4, 4, 2, 2, 2, 2, 2, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 1, 1, 1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 4, 4, 2, 2, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 4, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 1, 1, 1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 1, 1, 1, 1, 1, 1, 0, 0, 0], [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 3, 3, 1, 1, 1, 1, 1, 1, 0, 0, 0], [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 1, 1, 1, 1, 1, 1, 0, 0, 0], [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 1, 1, 1, 1, 1, 0, 0, 0], [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 2, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 3, 3, 3, 1, 1, 1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]], "legend": [{"name": "ocean", "color": "#2a5599", "speed": 0.0, "opaque": false, "walkable": false}, {"name": "coast", "color": "#5b93c7", "speed": 0.0, "opaque": false, "walkable": false}, {"name": "plains", "color": "#a9c46c", "speed": 1.0, "opaque": false, "walkable": true}, {"name": "forest", "color": "#4c8548", "speed": 0.75, "opaque": false, "walkable": true}, {"name": "hills", "color": "#ab9c68", "speed": 0.8, "opaque": false, "walkable": true}, {"name": "mountains", "color": "#8c8580", "speed": 0.5, "opaque": false, "walkable": true}, {"name": "lake", "color": "#4f8fc9", "speed": 0, "opaque": false, "walkable": false}]}, "moisture": [[100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 43, 46, 48, 50, 100, 100, 100, 100, 76, 80, 81, 81, 100, 100, 100, 100, 100, 100, 100, 64, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 43, 45, 48, 52, 56, 58, 61, 63, 65, 68, 72, 77, 81, 83, 84, 84, 85, 85, 84, 83, 82, 80, 78, 75, 72, 69, 66, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 46, 47, 51, 55, 59, 62, 65, 67, 70, 72, 76, 79, 83, 84, 84, 85, 85, 84, 84, 83, 82, 81, 80, 79, 78, 76, 73, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 46, 42, 42, 46, 50, 54, 57, 60, 64, 67, 70, 74, 77, 81, 83, 82, 82, 82, 81, 81, 80, 79, 78, 78, 78, 77, 76, 73, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 62, 58, 51, 44, 37, 36, 40, 44, 48, 52, 56, 60, 64, 68, 72, 76, 80, 81, 81, 80, 79, 78, 77, 76, 75, 75, 75, 76, 76, 76, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 68, 66, 61, 52, 42, 33, 30, 34, 38, 42, 47, 52, 57, 61, 66, 70, 74, 78, 80, 79, 78, 77, 76, 74, 73, 72, 72, 73, 74, 75, 75, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 69, 68, 62, 52, 41, 31, 28, 31, 34, 38, 42, 48, 54, 60, 65, 67, 70, 73, 74, 73, 72, 71, 71, 70, 69, 69, 69, 71, 73, 75, 75, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 68, 67, 61, 52, 42, 32, 28, 30, 32, 34, 39, 46, 53, 60, 64, 64, 64, 65, 65, 64, 64, 63, 64, 64, 65, 66, 68, 70, 72, 74, 75, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 67, 66, 61, 51, 42, 33, 28, 29, 30, 30, 35, 43, 52, 60, 63, 61, 58, 56, 55, 55, 55, 56, 57, 59, 61, 63, 66, 68, 71, 73, 75, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 65, 60, 51, 42, 34, 29, 28, 27, 27, 31, 41, 50, 60, 62, 57, 53, 48, 46, 46, 47, 48, 50, 53, 57, 61, 64, 67, 70, 73, 75, 77, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 59, 55, 48, 40, 33, 29, 29, 28, 28, 32, 41, 50, 59, 61, 55, 49, 44, 41, 42, 42, 43, 45, 50, 54, 59, 63, 66, 69, 72, 75, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 49, 46, 41, 36, 32, 30, 31, 32, 33, 37, 44, 51, 58, 59, 54, 49, 45, 42, 42, 41, 41, 43, 48, 53, 59, 63, 66, 69, 72, 74, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 38, 37, 35, 32, 30, 30, 33, 36, 39, 42, 47, 52, 56, 57, 53, 49, 45, 43, 41, 40, 38, 41, 46, 52, 58, 63, 65, 68, 71, 73, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 28, 28, 28, 28, 28, 31, 35, 40, 44, 47, 50, 52, 55, 55, 52, 49, 46, 44, 41, 39, 36, 38, 45, 51, 58, 62, 65, 68, 71, 73, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 23, 23, 25, 27, 28, 32, 37, 42, 47, 49, 50, 50, 50, 50, 49, 47, 46, 44, 41, 38, 35, 37, 43, 48, 54, 59, 62, 66, 69, 72, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 23, 23, 25, 27, 29, 33, 37, 42, 46, 48, 46, 45, 43, 43, 43, 43, 44, 43, 40, 38, 35, 36, 40, 44, 47, 52, 57, 62, 67, 70, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 23, 23, 25, 28, 30, 34, 38, 42, 46, 46, 43, 39, 36, 35, 37, 40, 42, 42, 40, 38, 35, 35, 37, 39, 40, 45, 51, 58, 65, 69, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 23, 22, 25, 28, 31, 35, 38, 42, 45, 44, 39, 34, 28, 28, 32, 36, 40, 41, 39, 37, 36, 35, 34, 34, 34, 38, 46, 54, 63, 68, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 22, 21, 24, 28, 31, 35, 38, 41, 44, 43, 38, 33, 28, 27, 31, 35, 39, 40, 38, 36, 34, 32, 31, 30, 29, 33, 42, 51, 60, 65, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 18, 22, 26, 30, 34, 36, 39, 41, 41, 39, 36, 34, 33, 35, 37, 39, 38, 36, 33, 30, 28, 27, 27, 26, 30, 39, 48, 57, 62, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 30, 33, 35, 37, 39, 40, 40, 40, 40, 40, 39, 39, 39, 37, 33, 30, 26, 24, 24, 23, 23, 27, 36, 45, 54, 58, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 24, 29, 32, 34, 35, 37, 39, 41, 43, 46, 46, 44, 41, 39, 36, 31, 27, 22, 20, 20, 20, 20, 25, 34, 43, 51, 55, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 23, 28, 31, 33, 35, 37, 39, 43, 46, 49, 49, 45, 41, 37, 32, 28, 23, 19, 17, 17, 18, 18, 23, 32, 41, 50, 53, 50, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 23, 100, 100, 100, 37, 100, 100, 100, 48, 50, 49, 43, 38, 32, 27, 24, 20, 16, 14, 15, 16, 17, 100, 100, 41, 51, 54, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100], [100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100]], "crossings": [{"x": 20, "y": 28, "kind": "bridge"}], "cell_size_m": 1000.0, "heightfield": [[-1020, -1020, -1006, -977, -949, -920, -829, -675, -521, -368, -278, -253, -228, -202, -194, -203, -212, -221, -243, -278, -313, -348, -390, -440, -489, -539, -551, -527, -502, -477, -456, -438, -419, -401, -391, -388, -384, -381, -404, -452, -500, -548, -624, -727, -831, -934, -986, -986], [-1020, -1020, -1006, -977, -949, -920, -829, -675, -521, -368, -278, -253, -228, -202, -194, -203, -212, -221, -243, -278, -313, -348, -390, -440, -489, -539, -551, -527, -502, -477, -456, -438, -419, -401, -391, -388, -384, -381, -404, -452, -500, -548, -624, -727, -831, -934, -986, -986], [-1015, -1015, -993, -948, -904, -859, -766, -623, -480, -337, -254, -230, -206, -182, -174, -182, -191, -199, -218, -249, -281, -312, -349, -393, -437, -481, -493, -472, -450, -429, -411, -396, -381, -366, -357, -354, -351, -349, -368, -410, -453, -495, -574, -691, -808, -925, -984, -984], [-1004, -1004, -966, -890, -815, -739, -640, -519, -398, -276, -205, -184, -164, -143, -135, -141, -148, -154, -168, -192, -215, -239, -267, -300, -333, -366, -375, -361, -347, -333, -321, -312, -303, -294, -289, -287, -285, -283, -297, -327, -358, -388, -475, -619, -764, -908, -981, -981], [-994, -994, -940, -833, -725, -618, -514, -415, -315, -215, -157, -139, -121, -103, -96, -100, -104, -109, -118, -134, -150, -166, -185, -207, -229, -251, -258, -251, -244, -236, -232, -229, -226, -223, -221, -220, -219, -218, -226, -244, -263, -281, -375, -547, -719, -891, -977, -977], [-983, -983, -914, -775, -636, -497, -389, -311, -233, -154, -108, -93, -78, -64, -57, -59, -61, -63, -69, -77, -85, -93, -103, -114, -124, -135, -141, -141, -140, -140, -142, -145, -149, -152, -154, -153, -153, -153, -155, -161, -168, -174, -276, -476, -675, -874, -974, -974], [-897, -897, -826, -683, -540, -397, -296, -235, -174, -114, -77, -64, -52, -39, -33, -34, -35, -36, -38, -42, -46, -50, -54, -59, -63, -68, -72, -75, -78, -80, -85, -91, -96, -102, -105, -105, -105, -105, -107, -111, -114, -118, -223, -430, -637, -844, -948, -948], [-737, -737, -677, -557, -438, -318, -235, -188, -140, -93, -63, -52, -40, -29, -24, -24, -25, -26, -27, -30, -33, -35, -38, -42, -45, -49, -51, -53, -55, -57, -61, -65, -69, -73, -75, -75, -75, -75, -81, -92, -103, -114, -217, -412, -607, -802, -899, -899], [-576, -576, -528, -432, -336, -240, -174, -140, -106, -72, -50, -40, -29, -19, -14, -15, -15, 18, 18, 17, 19, -21, -23, -25, -27, 10, 10, 12, 15, -34, -36, -39, -41, -44, -45, -45, 11, -45, -54, -73, -92, -111, -211, -394, -577, -759, -851, -851], [-415, -415, -379, -306, -233, -161, -114, -93, -72, -51, -36, -27, -18, 13, 17, 19, 20, 56, 58, 57, 60, 24, 22, 19, 14, 36, 36, 45, 52, 21, 25, 22, 23, 23, 21, 18, 37, 13, 13, 10, -81, -107, -205, -376, -546, -717, -802, -802], [-315, -315, -286, -228, -170, -113, -77, -64, -50, -36, -26, -18, -11, 15, 48, 59, 65, 74, 113, 112, 85, 87, 75, 67, 61, 45, 76, 88, 69, 79, 420, 82, 83, 82, 74, 64, 50, 44, 35, 11, -75, -105, -202, -367, -531, -696, -778, -778], [-275, -275, -249, -198, -147, -96, -65, -52, -40, -27, -18, -13, 14, 45, 54, 99, 122, 146, 158, 167, 171, 166, 157, 132, 110, 98, 91, 114, 142, 157, 170, 167, 166, 162, 145, 126, 95, 57, 42, 13, -75, -105, -202, -367, -531, -696, -778, -778], [-234, -234, -212, -168, -124, -80, -52, -41, -29, 13, 15, 16, 48, 50, 96, 129, 163, 200, 229, 240, 247, 233, 212, 179, 150, 125, 123, 150, 184, 220, 243, 238, 235, 230, 201, 159, 121, 65, 19, -45, -75, -105, -202, -367, -531, -696, -778, -778], [-194, -194, -176, -138, -101, -63, -39, -29, 13, 38, 48, 52, 58, 94, 130, 165, 202, 248, 283, 292, 310, 283, 260, 223, 188, 159, 157, 192, 234, 281, 317, 310, 307, 290, 253, 197, 144, 73, 21, -45, -75, -105, -202, -367, -531, -696, -778, -778], [-173, -173, -156, -122, -88, -55, -33, -24, 13, 43, 78, 93, 109, 131, 159, 197, 227, 266, 284, 301, 330, 299, 274, 244, 213, 195, 198, 235, 282, 328, 347, 357, 352, 340, 295, 227, 156, 77, 21, -45, -75, -105, -198, -353, -508, -663, -741, -741], [-169, -169, -153, -120, -87, -54, -33, -24, 15, 48, 92, 120, 143, 173, 201, 221, 243, 258, 269, 284, 311, 291, 277, 257, 243, 235, 243, 278, 314, 351, 356, 354, 343, 352, 294, 228, 171, 83, 23, -45, -75, -105, -188, -325, -462, -599, -667, -667], [-165, -165, -150, -118, -86, -54, -33, -24, 18, 57, 75, 140, 185, 218, 248, 258, 250, 245, 247, 262, 273, 270, 264, 264, 271, 273, 284, 313, 329, 356, 363, 331, 323, 359, 290, 231, 172, 85, 23, -45, -75, -105, -179, -298, -416, -534, -594, -594], [-162, -162, -146, -115, -85, -54, -33, -24, -14, 25, 89, 169, 230, 281, 296, 276, 243, 222, 213, 224, 239, 239, 246, 264, 291, 316, 327, 326, 335, 363, 344, 311, 311, 356, 283, 232, 179, 89, 60, 17, -75, -105, -170, -270, -370, -470, -520, -520], [-161, -161, -145, -115, -85, -54, -34, -24, -15, 27, 93, 176, 247, 302, 308, 278, 235, 205, 193, 200, 212, 224, 244, 267, 300, 344, 346, 340, 354, 346, 316, 286, 285, 314, 272, 211, 171, 86, 25, -43, -72, -101, -158, -245, -331, -417, -460, -460], [-162, -162, -147, -116, -86, -56, -36, -25, -15, 27, 93, 180, 243, 304, 304, 268, 228, 194, 180, 197, 215, 237, 264, 287, 327, 357, 353, 351, 340, 329, 306, 275, 257, 247, 228, 184, 134, 75, 20, -39, -66, -92, -144, -221, -299, -376, -415, -415], [-163, -163, -148, -118, -88, -57, -37, -26, -16, 24, 83, 163, 234, 301, 303, 256, 218, 181, 171, 203, 238, 269, 287, 313, 349, 368, 363, 337, 326, 326, 321, 283, 236, 205, 169, 144, 108, 52, 15, -36, -60, -83, -130, -198, -266, -335, -369, -369], [-164, -164, -149, -119, -89, -59, -38, -27, -16, 23, 79, 162, 229, 292, 298, 268, 205, 170, 159, 198, 247, 293, 320, 330, 348, 354, 328, 335, 346, 336, 310, 263, 212, 161, 134, 106, 78, 38, 10, -32, -53, -75, -115, -175, -234, -294, -324, -324], [-172, -172, -156, -124, -93, -61, -40, -29, -17, 22, 75, 141, 202, 255, 268, 240, 195, 152, 144, 187, 239, 287, 314, 317, 314, 319, 283, 270, 272, 287, 260, 216, 172, 134, 110, 94, 71, 37, 11, -29, -48, -67, -104, -157, -211, -265, -292, -292], [-185, -185, -168, -133, -99, -65, -42, -30, -18, 20, 64, 129, 178, 217, 227, 203, 163, 136, 125, 157, 197, 234, 239, 243, 244, 242, 233, 214, 214, 217, 201, 167, 141, 115, 93, 83, 66, 36, 11, -26, -43, -61, -95, -146, -197, -248, -274, -274], [-198, -198, -180, -143, -106, -69, -44, -31, -19, 22, 65, 118, 147, 176, 178, 161, 137, 116, 105, 128, 152, 166, 171, 173, 171, 169, 164, 155, 152, 154, 139, 127, 107, 93, 79, 74, 63, 36, 11, -23, -39, -54, -86, -135, -183, -232, -256, -256], [-211, -211, -191, -152, -112, -72, -46, -33, -20, 22, 64, 101, 122, 139, 136, 128, 112, 97, 85, 96, 105, 110, 112, 114, 114, 113, 110, 104, 100, 96, 88, 87, 81, 77, 73, 64, 53, 31, 10, -20, -34, -48, -77, -123, -170, -216, -239, -239], [-240, -240, -218, -173, -129, -84, -55, -41, -27, 21, 52, 64, 79, 82, 112, 102, 90, 83, 73, 63, 67, 69, 70, 71, 73, 73, 74, 71, 68, 63, 59, 61, 65, 66, 66, 63, 56, 34, 11, -19, -31, -44, -72, -117, -162, -207, -229, -229], [-285, -285, -259, -208, -156, -104, -71, -56, -40, -25, 19, 22, 26, 74, 69, 85, 75, 66, 57, 45, 45, 44, 44, 46, 47, 49, 52, 55, 52, 50, 48, 50, 53, 59, 61, 58, 52, 33, 11, -18, -30, -42, -71, -116, -161, -206, -228, -228], [-330, -330, -301, -242, -183, -124, -87, -70, -54, -37, -25, -18, -11, 26, 62, 73, 61, 52, 44, 40, 28, 28, 26, 27, 28, 33, 33, 38, 38, 39, 44, 45, 45, 49, 54, 54, 49, 31, 12, -18, -29, -41, -69, -114, -159, -204, -227, -227], [-375, -375, -342, -276, -210, -145, -103, -85, -67, -50, -36, -25, 19, 56, 57, 47, 38, 31, 25, 23, 14, 15, 12, 12, 14, 15, 19, 21, 23, 32, 37, 37, 40, 28, 33, 33, 33, 31, 10, -17, -28, -40, -68, -113, -158, -203, -226, -226], [-469, -469, -431, -354, -278, -201, -149, -122, -95, -69, -49, -36, 15, 20, 20, 17, 34, 11, 8, 5, 11, 5, 3, 3, 3, 4, 6, 8, 13, 17, 20, 21, 23, 25, 9, 11, 26, 25, 22, 7, -34, -46, -74, -120, -166, -212, -235, -235], [-614, -614, -568, -476, -385, -293, -226, -182, -138, -94, -65, -51, 11, -22, -15, -14, 12, -14, -14, -15, 3, 1, 1, 1, 1, 1, 2, 2, 4, 5, 6, 6, 7, 8, -22, -21, 8, 8, 7, -36, -47, -59, -89, -136, -184, -232, -255, -255], [-758, -758, -705, -599, -492, -386, -302, -241, -181, -120, -82, -65, -49, -33, -24, -24, -23, -23, -23, -25, -26, -28, -31, -34, -37, -40, -42, -44, -45, -46, -46, -43, -41, -39, -37, -35, -33, -31, -36, -48, -60, -72, -103, -152, -201, -251, -276, -276], [-903, -903, -842, -721, -600, -478, -379, -301, -224, -146, -98, -80, -62, -44, -34, -33, -32, -32, -32, -35, -37, -39, -43, -47, -52, -56, -59, -61, -63, -65, -64, -61, -58, -55, -52, -49, -46, -44, -48, -61, -73, -85, -117, -168, -219, -270, -296, -296], [-981, -981, -924, -810, -696, -582, -480, -388, -296, -204, -146, -123, -99, -75, -61, -59, -57, -54, -55, -58, -61, -64, -69, -76, -83, -89, -94, -98, -101, -104, -103, -99, -94, -90, -85, -80, -76, -72, -75, -87, -99, -112, -144, -196, -248, -300, -326, -326], [-992, -992, -950, -866, -782, -698, -605, -502, -399, -295, -227, -193, -159, -126, -106, -101, -96, -90, -90, -94, -98, -102, -109, -119, -129, -140, -148, -153, -159, -165, -164, -157, -150, -143, -136, -129, -122, -115, -117, -128, -140, -151, -184, -236, -289, -341, -368, -368], [-1003, -1003, -976, -922, -868, -815, -730, -616, -501, -386, -307, -264, -220, -177, -151, -143, -135, -126, -125, -130, -135, -140, -149, -163, -176, -190, -201, -209, -217, -226, -225, -216, -206, -197, -188, -178, -168, -158, -158, -169, -180, -191, -223, -276, -329, -382, -409, -409], [-1015, -1015, -1003, -979, -955, -931, -856, -729, -603, -477, -388, -334, -281, -228, -196, -185, -174, -163, -160, -166, -172, -178, -189, -206, -223, -240, -254, -265, -276, -286, -286, -274, -263, -251, -239, -226, -214, -201, -200, -210, -221, -231, -263, -317, -370, -423, -450, -450], [-1020, -1020, -1016, -1007, -998, -989, -918, -786, -655, -523, -428, -370, -311, -253, -218, -206, -193, -181, -178, -184, -191, -197, -209, -228, -247, -265, -281, -293, -305, -317, -316, -303, -291, -278, -264, -251, -237, -223, -221, -231, -241, -251, -283, -337, -390, -444, -471, -471], [-1020, -1020, -1016, -1007, -998, -989, -918, -786, -655, -523, -428, -370, -311, -253, -218, -206, -193, -181, -178, -184, -191, -197, -209, -228, -247, -265, -281, -293, -305, -317, -316, -303, -291, -278, -264, -251, -237, -223, -221, -231, -241, -251, -283, -337, -390, -444, -471, -471]], "named_areas": [{"name": "Drastenia Firth", "type": "bay", "label": [[15, 34], [18, 35], [21, 35], [24, 35], [27, 35], [30, 35]], "rects": [[12, 32, 28, 2], [14, 31, 2, 1], [14, 34, 24, 6], [17, 31, 3, 1], [34, 31, 2, 1]], "description": "A bay, of about 210 km²."}, {"name": "Ira Bay", "type": "bay", "label": [[21, 3], [24, 4], [27, 3], [30, 4], [33, 3]], "rects": [[18, 6, 20, 2], [20, 0, 16, 6], [21, 8, 4, 1], [29, 8, 7, 1], [37, 8, 1, 1]], "description": "A bay, of about 150 km²."}, {"name": "Sedek Sea", "type": "sea", "label": [[2, 4], [6, 6], [10, 5], [14, 4]], "rects": [[0, 13, 8, 5], [0, 12, 9, 1], [0, 18, 9, 9], [0, 27, 10, 1], [0, 11, 12, 1], [0, 29, 12, 5], [0, 9, 13, 2], [0, 28, 13, 1], [0, 34, 14, 6], [0, 8, 17, 1], [0, 6, 18, 2], [0, 0, 20, 6], [36, 0, 12, 6], [38, 6, 10, 3], [38, 34, 10, 6], [40, 9, 8, 25]], "description": "A sea, of about 870 km²."}, {"name": "Plain of Bramomir", "type": "plain", "label": [[14, 25], [18, 24]], "rects": [[11, 16, 3, 2], [12, 18, 2, 1], [12, 14, 6, 1], [12, 26, 10, 1], [12, 11, 11, 1], [12, 29, 17, 1], [12, 27, 19, 1], [12, 25, 23, 1], [13, 12, 3, 1], [13, 13, 4, 1], [13, 15, 5, 1], [13, 9, 9, 1], [13, 10, 10, 1], [13, 30, 15, 1], [13, 28, 17, 1], [13, 24, 21, 1], [14, 22, 10, 1], [14, 23, 19, 1], [15, 19, 5, 2], [15, 16, 6, 1], [15, 21, 7, 1], [16, 31, 1, 1], [17, 8, 4, 1], [18, 17, 3, 2], [18, 12, 4, 1], [20, 31, 7, 1], [23, 26, 10, 1], [34, 26, 3, 2], [36, 28, 1, 1]], "description": "A stretch of grassland, of about 270 km²."}]}', '{"kept": [], "kind": "world", "seed": 5, "brief": {}, "region": null, "options": {"land": 0.38, "pins": [], "size": [12, 10], "scale": 1000.0, "coasts": ["north", "east", "south", "west"], "places": 4, "realms": 2, "climate": "temperate", "tileset": "overworld", "weights": {}, "features": [], "language": null, "continents": 1, "archipelago": false}, "version": 1, "outcomes": [], "previous": null, "generator": "world", "attributes": {"city-1": {"population": 23000}, "port-1": {"population": 3300}, "town-1": {"population": 3000}}, "surroundings": null}', '2026-12-29 23:29:56.698698+00', NULL, NULL, true, '{}', false, false, '{1}', 4, '2026-12-29 23:29:56.667418+00', '2026-12-29 23:29:57.640989+00', true, '{"cells": {"30,10": [{"terrain": "hills"}, {"biomes": 2, "height": 84, "realms": 1, "terrain": 3}], "30,11": [{"terrain": "plains"}, {"biomes": 2, "height": 170, "realms": 1, "terrain": 3}]}, "features": {"river:Povna": {"name": "Aln", "description": "Ünïcode"}}}'),
	(26, 1, 'sketch', 'isle/sketch', 'Sketch', 'place', '', NULL, 22.5, 10.5, 'site_map', '{"extra": {"image": "15b8ff13b4cc4d303f0c536af28a4ecce0c1397a0a0789013b81101262970306"}, "width": 8, "format": 1, "height": 6, "terrain": {"grid": [[0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0]], "legend": [{"name": "floor", "color": "#e8dfc8", "speed": 1, "opaque": false, "walkable": true}]}, "cell_size_m": 1.524}', '{"seed": 7069280045890424, "by_hand": true, "imported": {"given": {"": {"name": "Map", "description": ""}}, "format": "picture", "identity": null}}', '2026-12-29 23:29:57.741911+00', NULL, NULL, false, '{}', false, false, '{1,26}', 2, '2026-12-29 23:29:57.708958+00', '2026-12-29 23:29:57.708958+00', true, NULL);

INSERT INTO public.locations_schema_version VALUES
	('0002');

SELECT pg_catalog.setval('public.location_change_entries_number_seq', 134, true);

SELECT pg_catalog.setval('public.location_changes_id_seq', 12, true);

SELECT pg_catalog.setval('public.location_changes_position', 12, true);

SELECT pg_catalog.setval('public.location_discoveries_id_seq', 39, true);

SELECT pg_catalog.setval('public.location_edges_id_seq', 54, true);

SELECT pg_catalog.setval('public.location_images_id_seq', 1, true);

SELECT pg_catalog.setval('public.location_parties_id_seq', 1, true);

SELECT pg_catalog.setval('public.location_removals_id_seq', 1, false);

SELECT pg_catalog.setval('public.location_tokens_id_seq', 1, true);

SELECT pg_catalog.setval('public.locations_id_seq', 27, true);

ALTER TABLE ONLY public.location_change_entries
    ADD CONSTRAINT location_change_entries_pkey PRIMARY KEY (change_id, number);

ALTER TABLE ONLY public.location_changes
    ADD CONSTRAINT location_changes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.location_discoveries
    ADD CONSTRAINT location_discoveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.location_discoveries
    ADD CONSTRAINT location_discoveries_unique UNIQUE NULLS NOT DISTINCT (location_id, party_id, edge_id);

ALTER TABLE ONLY public.location_edges
    ADD CONSTRAINT location_edges_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.location_images
    ADD CONSTRAINT location_images_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.location_parties
    ADD CONSTRAINT location_parties_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.location_removals
    ADD CONSTRAINT location_removals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.location_requests
    ADD CONSTRAINT location_requests_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.location_tokens
    ADD CONSTRAINT location_tokens_hash_unique UNIQUE (hash);

ALTER TABLE ONLY public.location_tokens
    ADD CONSTRAINT location_tokens_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.locations
    ADD CONSTRAINT locations_key_unique UNIQUE (owner_id, key);

ALTER TABLE ONLY public.locations
    ADD CONSTRAINT locations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.locations_schema_version
    ADD CONSTRAINT locations_schema_version_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY public.locations
    ADD CONSTRAINT locations_slug_unique UNIQUE NULLS NOT DISTINCT (parent_id, slug);

CREATE INDEX location_change_entries_deleted ON public.location_change_entries USING btree (row_id, number) WHERE ((table_name = 'locations'::text) AND (operation = 'DELETE'::text));

CREATE INDEX location_changes_across_roots ON public.location_changes USING btree ("position") WHERE (other_root_ids IS NOT NULL);

CREATE INDEX location_changes_feed ON public.location_changes USING btree ("position") WHERE ("position" IS NOT NULL);

CREATE INDEX location_changes_origin ON public.location_changes USING btree (origin_id) WHERE (origin_id IS NOT NULL);

CREATE INDEX location_changes_root ON public.location_changes USING btree (root_id, "position");

CREATE UNIQUE INDEX location_discoveries_edge ON public.location_discoveries USING btree (edge_id, party_id) WHERE (edge_id IS NOT NULL);

CREATE INDEX location_discoveries_party ON public.location_discoveries USING btree (party_id);

CREATE INDEX location_edges_from ON public.location_edges USING btree (from_location_id);

CREATE INDEX location_edges_owner ON public.location_edges USING btree (owner_id);

CREATE INDEX location_edges_scope ON public.location_edges USING btree (scope_id);

CREATE INDEX location_edges_through ON public.location_edges USING btree (scope_id) WHERE (through IS NOT NULL);

CREATE INDEX location_edges_to ON public.location_edges USING btree (to_location_id);

CREATE INDEX location_images_location ON public.location_images USING btree (location_id);

CREATE INDEX location_parties_edge ON public.location_parties USING btree (edge_id) WHERE (edge_id IS NOT NULL);

CREATE INDEX location_parties_location ON public.location_parties USING btree (location_id);

CREATE INDEX location_removals_from ON public.location_removals USING btree (from_location_id);

CREATE INDEX location_removals_owner ON public.location_removals USING btree (owner_id);

CREATE INDEX location_removals_to ON public.location_removals USING btree (to_location_id);

CREATE INDEX location_requests_at ON public.location_requests USING btree (at);

CREATE INDEX location_tokens_party ON public.location_tokens USING btree (party_id);

CREATE INDEX location_tokens_root ON public.location_tokens USING btree (root_id);

CREATE INDEX locations_address ON public.locations USING hash (address);

CREATE INDEX locations_children ON public.locations USING btree (parent_id, id);

CREATE INDEX locations_name ON public.locations USING btree (lower(name) text_pattern_ops);

CREATE INDEX locations_path ON public.locations USING btree (path);

CREATE INDEX locations_secret_numbers ON public.locations USING btree (parent_id, number) WHERE secret;

CREATE TRIGGER location_discoveries_record AFTER INSERT OR DELETE OR UPDATE ON public.location_discoveries FOR EACH ROW EXECUTE FUNCTION public.locations_record_attached('location_id', 'party_id', 'edge_id', 'secret');

CREATE TRIGGER location_edges_record AFTER DELETE OR UPDATE OF from_location_id, to_location_id, travel_cost, kind, distance_m, secret, closed, geometry, attributes, owner_id, as_generated, requires ON public.location_edges FOR EACH ROW EXECUTE FUNCTION public.locations_record_attached('from_location_id', 'to_location_id', 'owner_id', 'kind', 'secret');

CREATE TRIGGER location_edges_record_inserts AFTER INSERT ON public.location_edges REFERENCING NEW TABLE AS inserted FOR EACH STATEMENT EXECUTE FUNCTION public.location_edges_record_inserts();

CREATE TRIGGER location_edges_record_truncate AFTER TRUNCATE ON public.location_edges FOR EACH STATEMENT EXECUTE FUNCTION public.locations_record_truncate();

CREATE TRIGGER location_edges_removed AFTER DELETE ON public.location_edges FOR EACH ROW WHEN (((old.owner_id IS NOT NULL) AND (pg_trigger_depth() = 0) AND public.locations_by_hand())) EXECUTE FUNCTION public.location_edges_removed();

CREATE TRIGGER location_edges_revise BEFORE UPDATE OF from_location_id, to_location_id, travel_cost, kind, distance_m, secret, closed, attributes, owner_id, requires ON public.location_edges FOR EACH ROW WHEN (((old.owner_id IS NOT NULL) AND public.locations_by_hand())) EXECUTE FUNCTION public.location_edges_revise();

CREATE TRIGGER location_edges_scope BEFORE INSERT OR UPDATE OF from_location_id, to_location_id, scope_id, through ON public.location_edges FOR EACH ROW EXECUTE FUNCTION public.location_edges_scope();

CREATE TRIGGER location_images_record AFTER INSERT OR DELETE OR UPDATE ON public.location_images FOR EACH ROW EXECUTE FUNCTION public.locations_record_attached('location_id');

CREATE TRIGGER location_parties_record AFTER INSERT OR DELETE OR UPDATE ON public.location_parties FOR EACH ROW EXECUTE FUNCTION public.locations_record_attached('location_id', 'name');

CREATE TRIGGER location_removals_record AFTER INSERT OR DELETE OR UPDATE ON public.location_removals FOR EACH ROW EXECUTE FUNCTION public.locations_record_attached('from_location_id', 'to_location_id', 'owner_id');

CREATE TRIGGER locations_claim BEFORE UPDATE OF parent_id, slug ON public.locations FOR EACH ROW WHEN (((new.parent_id IS DISTINCT FROM old.parent_id) OR (new.slug <> old.slug))) EXECUTE FUNCTION public.locations_claim();

CREATE TRIGGER locations_disowned AFTER UPDATE OF owner_id ON public.locations FOR EACH ROW WHEN (((old.key IS NOT NULL) AND (new.owner_id IS NULL) AND public.locations_by_hand())) EXECUTE FUNCTION public.locations_removed();

CREATE TRIGGER locations_moved AFTER UPDATE OF parent_id, slug ON public.locations FOR EACH ROW WHEN (((new.parent_id IS DISTINCT FROM old.parent_id) OR (new.slug <> old.slug))) EXECUTE FUNCTION public.locations_moved();

CREATE TRIGGER locations_place BEFORE INSERT ON public.locations FOR EACH ROW EXECUTE FUNCTION public.locations_place();

CREATE TRIGGER locations_place_again BEFORE UPDATE OF path, address ON public.locations FOR EACH ROW WHEN ((pg_trigger_depth() = 0)) EXECUTE FUNCTION public.locations_place();

CREATE CONSTRAINT TRIGGER locations_publish AFTER INSERT ON public.location_changes DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new."position" IS NULL)) EXECUTE FUNCTION public.locations_publish();

CREATE TRIGGER locations_record AFTER DELETE OR UPDATE OF parent_id, slug, name, kind, description, number, map_x, map_y, owner_id, key, edited, attributes, secret, locked, created_at, needs_map ON public.locations FOR EACH ROW EXECUTE FUNCTION public.locations_record();

CREATE TRIGGER locations_record_inserts AFTER INSERT ON public.locations REFERENCING NEW TABLE AS inserted FOR EACH STATEMENT EXECUTE FUNCTION public.locations_record_inserts();

CREATE TRIGGER locations_record_map AFTER UPDATE OF representation_type, representation_data, generation, filled_at, map_edits ON public.locations FOR EACH ROW EXECUTE FUNCTION public.locations_record('map');

CREATE TRIGGER locations_removed AFTER DELETE ON public.locations FOR EACH ROW WHEN (((old.key IS NOT NULL) AND public.locations_by_hand())) EXECUTE FUNCTION public.locations_removed();

CREATE TRIGGER locations_revise BEFORE UPDATE OF id, parent_id, slug, name, kind, description, number, map_x, map_y, representation_data, filled_at, owner_id, attributes, secret, locked, revision, needs_map ON public.locations FOR EACH ROW EXECUTE FUNCTION public.locations_revise();

ALTER TABLE ONLY public.location_discoveries
    ADD CONSTRAINT location_discoveries_edge_id_fkey FOREIGN KEY (edge_id) REFERENCES public.location_edges(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_discoveries
    ADD CONSTRAINT location_discoveries_location_id_fkey FOREIGN KEY (location_id) REFERENCES public.locations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_discoveries
    ADD CONSTRAINT location_discoveries_party_id_fkey FOREIGN KEY (party_id) REFERENCES public.location_parties(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_edges
    ADD CONSTRAINT location_edges_from_location_id_fkey FOREIGN KEY (from_location_id) REFERENCES public.locations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_edges
    ADD CONSTRAINT location_edges_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.locations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_edges
    ADD CONSTRAINT location_edges_to_location_id_fkey FOREIGN KEY (to_location_id) REFERENCES public.locations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_images
    ADD CONSTRAINT location_images_location_id_fkey FOREIGN KEY (location_id) REFERENCES public.locations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_parties
    ADD CONSTRAINT location_parties_edge_id_fkey FOREIGN KEY (edge_id) REFERENCES public.location_edges(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.location_parties
    ADD CONSTRAINT location_parties_location_id_fkey FOREIGN KEY (location_id) REFERENCES public.locations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_removals
    ADD CONSTRAINT location_removals_from_location_id_fkey FOREIGN KEY (from_location_id) REFERENCES public.locations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_removals
    ADD CONSTRAINT location_removals_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.locations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_removals
    ADD CONSTRAINT location_removals_to_location_id_fkey FOREIGN KEY (to_location_id) REFERENCES public.locations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_tokens
    ADD CONSTRAINT location_tokens_party_id_fkey FOREIGN KEY (party_id) REFERENCES public.location_parties(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.location_tokens
    ADD CONSTRAINT location_tokens_root_id_fkey FOREIGN KEY (root_id) REFERENCES public.locations(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.locations
    ADD CONSTRAINT locations_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.locations(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.locations
    ADD CONSTRAINT locations_parent_id_fkey FOREIGN KEY (parent_id) REFERENCES public.locations(id) ON DELETE CASCADE;
