-- src/store/migrate/format_2.rs then turns what users have said into actions, and drops the tables
-- that held it.
DROP VIEW games;
DROP VIEW moves;
DROP VIEW tags;
ALTER TABLE removed RENAME TO removed_2;

-- What users have said. No file can rebuild these two.

CREATE TABLE actions (
    id       INTEGER PRIMARY KEY,
    time     INTEGER NOT NULL,  -- microseconds since 1970, or 0 if it is not known
    state    INTEGER NOT NULL,  -- 0 live, 1 in force but cleared from the history, 2 undone
    kind     TEXT NOT NULL,
    what     TEXT NOT NULL,     -- JSON
    checksum INTEGER NOT NULL
);
CREATE INDEX actions_by_kind ON actions (kind);

-- The records that each action is about.
CREATE TABLE targets (
    action    INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    record    INTEGER,           -- NULL while it waits for its game to be indexed
    pruned    INTEGER,           -- the record that it was made on, if that has been pruned
    exclusion INTEGER NOT NULL,  -- what a removal keeps out: 0 nothing, 1 in its file, 2 the record, 3 the game
    checksum  INTEGER NOT NULL,
    mention   BLOB,              -- the record by its content, in postcard's format
    UNIQUE (action, number)
);
CREATE INDEX targets_by_record ON targets (record);
CREATE INDEX targets_by_pruned ON targets (pruned) WHERE pruned IS NOT NULL;

-- Damaged rows of those two, just as they were found.
CREATE TABLE actions_set_aside AS SELECT * FROM actions WHERE 0;
CREATE TABLE targets_set_aside AS SELECT * FROM targets WHERE 0;

-- Derived from the log: the records that are removed or pruned. They keep their rows, and go on
-- following their files, so that undoing needs no file.
CREATE TABLE removed (record INTEGER PRIMARY KEY, exclusion INTEGER NOT NULL);

-- What is left of a removed record's row once the history is cleared: enough to know it in its file.
CREATE TABLE erased (
    record    INTEGER PRIMARY KEY,
    source    INTEGER NOT NULL,
    chunk     INTEGER NOT NULL,
    place     INTEGER NOT NULL,
    digest    INTEGER NOT NULL,
    moves_key INTEGER NOT NULL
);

-- Where each record lies in its file, whether it is removed or not. Old versions lie nowhere.
CREATE VIEW locations AS
SELECT id, source, member, chunk, place, digest, checksum >> 32 & 0xFFFFFFFF AS moves_key
FROM records WHERE superseded IS NULL
UNION ALL SELECT record, source, NULL, chunk, place, digest, moves_key FROM erased;

-- Records with higher ids are new, and may yet turn out to have moved, or to be corrections.
ALTER TABLE counters ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;
UPDATE counters SET settled = min(last_record, coalesce((
    SELECT min(settled) FROM sources WHERE id IN (SELECT source FROM missing)
    AND EXISTS (SELECT 1 FROM records WHERE id > sources.settled AND source = sources.id)
), last_record));
ALTER TABLE sources DROP COLUMN settled;
-- 1 if the file is gone and none of its records is left, but for removed ones
ALTER TABLE sources ADD COLUMN is_forgotten INTEGER NOT NULL DEFAULT 0;

-- Records that were not found again when their file changed.
ALTER TABLE missing RENAME TO missing_2;
CREATE TABLE missing (
    record INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    -- 0 settled; else it went missing in a run that is still to be settled: 1 as its file changed,
    -- 2 as the same bytes were read in another way
    state  INTEGER NOT NULL,
    after  INTEGER,  -- the records that came before it and after it in the file
    before INTEGER
);
CREATE INDEX missing_by_source ON missing (source);
INSERT INTO missing SELECT record, source, iif(successor IS NULL, 1, 2), after, NULL FROM missing_2;
UPDATE missing SET state = 0 WHERE (SELECT settled = last_record FROM counters);
DROP TABLE missing_2;

-- Format 2 kept removed records in tables of their own. They go back to their places, but for those
-- that their files have brought back meanwhile.
DELETE FROM bin_records WHERE coalesce(superseded, id) IN (
    SELECT old.id FROM bin_records AS old
    JOIN changes ON changes.id = old.change
    JOIN bin_sources AS file ON (file.change, file.id) = (old.change, old.source)
    JOIN records AS new ON new.digest = old.digest AND new.id > changes.last_id
    JOIN sources ON sources.id = new.source
    WHERE new.superseded IS NULL AND (sources.id = file.id OR sources.path = file.path));
DELETE FROM bin_sources WHERE id IN (SELECT id FROM sources) OR id NOT IN (SELECT source FROM bin_records);
-- If another source now has its path, a zero byte and the id are appended to keep the path unique.
UPDATE bin_sources SET name = coalesce(name, CAST(path AS TEXT)), path = unhex(hex(path) || '00' || hex(id))
WHERE path IN (SELECT path FROM sources)
   OR path IN (SELECT path FROM bin_sources AS later WHERE later.id > bin_sources.id);
INSERT OR IGNORE INTO sources
SELECT id, path, size, NULL, reader, encoding, x'', spans, name, device, is_whole, filters, 1
FROM bin_sources ORDER BY change DESC;
INSERT INTO findings SELECT source, member, chunk, record, kind, problem FROM bin_findings
WHERE record IN (SELECT id FROM bin_records) OR record IS NULL AND source IN (SELECT id FROM bin_sources);
INSERT INTO records
SELECT id, checksum, game, start, moves, digest, source, member, chunk, place, format, encoding,
       superseded, result, damage, tags, facts, edited, opening, notes
FROM bin_records;
INSERT INTO missing SELECT id, source, 0, NULL, NULL FROM bin_records
WHERE superseded IS NULL AND (source, digest) NOT IN removed_2 AND source NOT IN (SELECT id FROM bin_sources);
-- The texts that the tags of neighbouring records share; see src/store/tag_blocks.rs.
CREATE TABLE tag_blocks (
    id    INTEGER PRIMARY KEY,  -- the id of its first record
    last  INTEGER NOT NULL,     -- and of its last
    texts TEXT NOT NULL         -- a JSON array
);
-- If this is NULL, `tags` is a JSON object. Else each of its characters numbers a text of the block.
ALTER TABLE records ADD COLUMN tag_block INTEGER;
-- Derived from the log, if a user has made notes: a checksum, then `notes` with the user's among them.
ALTER TABLE records ADD COLUMN annotated BLOB;

-- 0 once the database has been written on a network disk; see src/store/journal.rs.
ALTER TABLE counters ADD COLUMN uses_log INTEGER NOT NULL DEFAULT 1;

-- Nothing says where in these files the removed games lie now. Reader 0 has them read again.
UPDATE sources SET reader = 0 WHERE reader = 2 AND id IN (SELECT source FROM removed_2);

-- The problems that users are shown.
CREATE VIEW standing_findings AS
SELECT rowid AS number, * FROM findings
WHERE (record IS NULL OR record NOT IN (SELECT record FROM removed))
AND NOT EXISTS (SELECT 1 FROM sources WHERE id = source AND is_forgotten);

-- Each record's tags as its file has them, from its block or from its own JSON.
CREATE VIEW written_tags AS
SELECT records.id,
       iif(tag_block IS NULL, tag.key, tag.value) AS name,
       iif(tag_block IS NULL, tag.value, texts ->> (unicode(substr(tags, tag.key + 2)) - 1)) AS value
FROM records LEFT JOIN tag_blocks ON tag_blocks.id = tag_block,
     json_each(iif(tag_block IS NULL, tags, texts -> (unicode(tags) - 1))) AS tag;

-- The stable way to read a database; docs/database.md has their columns.

CREATE VIEW tags AS
SELECT records.id, tag.key AS name, tag.value
FROM records, json_each(json_patch(
    (SELECT json_group_object(name, value) FROM written_tags WHERE id = records.id), coalesce(edited, '{}')
)) AS tag
WHERE superseded IS NULL AND records.id NOT IN (SELECT record FROM removed);

-- A list of zeros, one for each move, stands in for a series that SQLite does not have built in.
CREATE VIEW moves AS
SELECT id, ply, CASE
    WHEN bits = 61440 THEN '0000'
    WHEN bits >= 32768 THEN
        char(97 + (bits >> 6 & 7), 49 + (bits >> 9 & 7), 97 + (bits & 7), 49 + (bits >> 3 & 7))
        || substr('nbrq', (bits >> 12) - 7, 1)
    ELSE char(97 + (bits >> 7) % 9, 48 + game + (bits >> 7) / 9,
              97 + (bits & 127) % 9, 48 + game + (bits & 127) / 9)
END AS move
FROM (
    SELECT id, game, ply,
           instr('123456789ABCDEF', substr(digits, 1, 1)) * 4096
         + instr('123456789ABCDEF', substr(digits, 2, 1)) * 256
         + instr('123456789ABCDEF', substr(digits, 3, 1)) * 16
         + instr('123456789ABCDEF', substr(digits, 4, 1)) AS bits
    FROM (
        SELECT records.id, game, key + 1 AS ply, hex(substr(records.moves, key * 2 + 1, 2)) AS digits
        FROM records, json_each('[' ||
            substr(replace(hex(zeroblob(length(records.moves) / 2)), '00', ',0'), 2) || ']')
        WHERE superseded IS NULL AND records.id NOT IN (SELECT record FROM removed)
    )
);

CREATE VIEW games AS
SELECT records.id,
       iif(game, 'chess', 'xiangqi') AS game,
       nullif(coalesce(facts ->> 'red', (SELECT value FROM written_tags WHERE id = records.id
           AND name IN ('Red', 'White') ORDER BY name)), '') AS red,
       nullif(coalesce(facts ->> 'black',
           (SELECT value FROM written_tags WHERE id = records.id AND name = 'Black')), '') AS black,
       coalesce(facts ->> 'result',
           CASE result WHEN 0 THEN '1-0' WHEN 1 THEN '1/2-1/2' WHEN 2 THEN '0-1' ELSE '*' END) AS result,
       nullif(coalesce(facts ->> 'date',
           (SELECT value FROM written_tags WHERE id = records.id AND name = 'Date')), '') AS date,
       nullif(coalesce(facts ->> 'event',
           (SELECT value FROM written_tags WHERE id = records.id AND name = 'Event')), '') AS event,
       nullif(coalesce(facts ->> 'site',
           (SELECT value FROM written_tags WHERE id = records.id AND name = 'Site')), '') AS site,
       length(records.moves) / 2 AS plies,
       damage IS NOT NULL AS damaged,
       coalesce(name, CAST(path AS TEXT)) || coalesce('/' || member, '') AS source,
       start,
       coalesce((SELECT group_concat(move, ' ') FROM moves WHERE moves.id = records.id), '') AS moves,
       json_patch((SELECT json_group_object(name, value) FROM written_tags WHERE id = records.id),
                  coalesce(edited, '{}')) AS tags,
       coalesce(nullif(coalesce(facts ->> 'title',
           (SELECT value FROM written_tags WHERE id = records.id AND name = 'Title')), ''),
                nullif(coalesce(facts ->> 'event',
           (SELECT value FROM written_tags WHERE id = records.id AND name = 'Event')), '')) AS title,
       (SELECT code FROM openings WHERE (openings.game, number) = (records.game, opening)) AS opening_code,
       (SELECT name FROM openings WHERE (openings.game, number) = (records.game, opening)) AS opening
FROM records JOIN sources ON sources.id = records.source
WHERE superseded IS NULL AND records.id NOT IN (SELECT record FROM removed);

-- Each game once: its best record, with the facts that its copies agree on. Part 60 of each segment
-- says which records repeat a better one, as JSON before the four bytes of its checksum.
CREATE VIEW unique_games AS
WITH copies (json) AS (
    SELECT CAST(substr(data, 1, length(data) - 4) AS TEXT)
    FROM segments JOIN parts ON parts.id = segments.id << 16 | 60
), merged (id, facts) AS MATERIALIZED (
    SELECT CAST(key AS INTEGER), value FROM copies, json_each(copies.json, '$.facts')
)
SELECT id, game,
       nullif(coalesce(facts ->> 'red', red), '') AS red,
       nullif(coalesce(facts ->> 'black', black), '') AS black,
       coalesce(facts ->> 'result', result) AS result,
       nullif(coalesce(facts ->> 'date', date), '') AS date,
       nullif(coalesce(facts ->> 'event', event), '') AS event,
       nullif(coalesce(facts ->> 'site', site), '') AS site,
       plies, damaged, source, start, moves, tags,
       coalesce(nullif(coalesce(facts ->> 'title', nullif(title, event)), ''),
                nullif(coalesce(facts ->> 'event', event), '')) AS title,
       opening_code, opening
FROM games LEFT JOIN merged USING (id)
WHERE id NOT IN (SELECT value FROM copies, json_each(copies.json, '$.repeats'));
