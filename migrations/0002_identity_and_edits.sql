-- The rows of `records_1` are moved by src/store/migrate.rs, which works out their checksums.

DROP VIEW games;
DROP VIEW moves;
DROP VIEW tags;
DROP TABLE segments;
DROP TABLE parts;
DROP TABLE unsettled;

-- What the files say.

ALTER TABLE sources RENAME COLUMN pieces TO chunks;
ALTER TABLE sources ADD COLUMN name TEXT;        -- the path as text, where its bytes are not that
ALTER TABLE sources ADD COLUMN device INTEGER;   -- the disk it was on
-- 1 if the last reading proves that the file no longer holds its missing records
ALTER TABLE sources ADD COLUMN is_whole INTEGER NOT NULL DEFAULT 1;
-- Records with higher ids are new, and may yet turn out to be corrections.
ALTER TABLE sources ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;
-- Only the games that match these are added: a JSON list of pairs of a filter and its text.
ALTER TABLE sources ADD COLUMN filters TEXT;
-- Format 1 kept a corrected game beside its old version. The next reading of the file pairs them.
UPDATE sources SET settled = coalesce(
    (SELECT max(record) FROM strays WHERE source = sources.id), (SELECT last_record FROM counters));
UPDATE sources SET is_whole = 0 WHERE id IN (SELECT source FROM findings WHERE kind = 'file');

-- The other names of a file that has hard links.
CREATE TABLE links (source INTEGER, path BLOB, PRIMARY KEY (source, path)) WITHOUT ROWID;

ALTER TABLE records RENAME TO records_1;
CREATE TABLE records (
    id         INTEGER PRIMARY KEY,
    checksum   INTEGER NOT NULL,  -- high half: game, start and moves; low half: all up to `facts`
    game       INTEGER NOT NULL,  -- 0 xiangqi, 1 chess
    start      TEXT,              -- NULL for the usual start
    moves      BLOB NOT NULL,
    digest     INTEGER NOT NULL,  -- by which the game is known again in its file
    source     INTEGER NOT NULL,
    member     TEXT,
    chunk      INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    format     TEXT NOT NULL,
    encoding   TEXT NOT NULL,
    superseded INTEGER,           -- for an old version, the id that the game has now
    result     INTEGER NOT NULL,
    damage     TEXT,              -- a problem, as JSON
    tags       TEXT NOT NULL,
    facts      TEXT,              -- derived: the facts that differ from the plain tags, as JSON
    edited     TEXT,              -- derived: the edits in force, as JSON
    opening    INTEGER NOT NULL,  -- derived: its number in `openings`, or 0
    notes      BLOB NOT NULL
);
CREATE INDEX old_versions ON records (superseded) WHERE superseded IS NOT NULL;

-- Records that were not found again when their file changed.
CREATE TABLE missing (
    record       INTEGER PRIMARY KEY,
    source       INTEGER NOT NULL,
    digest       INTEGER NOT NULL,
    chunk_digest INTEGER NOT NULL,
    place        INTEGER NOT NULL,
    after        INTEGER,           -- the record that came before it in the file
    outdated     INTEGER NOT NULL,  -- 1 if it came from an older reader or another encoding
    successor    INTEGER            -- the new reading of the same bytes
);
CREATE INDEX missing_by_digest ON missing (source, digest);
CREATE INDEX missing_by_place ON missing (source, chunk_digest, place) WHERE outdated;

-- Games that a user removed, so that reading their file again does not bring them back.
CREATE TABLE removed (source INTEGER, digest INTEGER, PRIMARY KEY (source, digest)) WITHOUT ROWID;

-- Damaged rows that could not be read again from their files, just as they were found.
CREATE TABLE set_aside (id, game, start, moves, notes, result, damage, tags, source, member, place);

ALTER TABLE findings RENAME COLUMN piece TO chunk;
UPDATE findings SET message = json_object(
    'kind', json_object('verbatim', message), 'line', line, 'ply', ply, 'text', text);
ALTER TABLE findings RENAME COLUMN message TO problem;
ALTER TABLE findings DROP COLUMN line;
ALTER TABLE findings DROP COLUMN ply;
ALTER TABLE findings DROP COLUMN text;

-- What users have said. No file can rebuild these four.

-- The edits of one command share an action. The latest action on a tag is in force.
CREATE TABLE edits (
    record INTEGER,
    name   TEXT,
    action INTEGER,
    value  TEXT NOT NULL,
    PRIMARY KEY (record, name, action)
) WITHOUT ROWID;

-- A spelling, and that of the person to whom it was joined; NULL if it was set apart.
CREATE TABLE aliases (spelling TEXT PRIMARY KEY, person TEXT) WITHOUT ROWID;

-- Two names that are no longer suggested as one person.
CREATE TABLE rejected_joins (one TEXT NOT NULL, other TEXT NOT NULL, UNIQUE (one, other));

-- Two records that are copies, whatever the rule says; NULL if the first is a copy of none.
CREATE TABLE rulings (record INTEGER NOT NULL, other INTEGER, UNIQUE (record, other));

-- Edits and rulings about games that are not stored now, as lines of a saved file.
CREATE TABLE waiting (line TEXT NOT NULL UNIQUE);

-- The latest changes that users have made, with what it takes to undo them.

CREATE TABLE changes (
    id         INTEGER PRIMARY KEY,  -- the number of commits before it
    time       INTEGER NOT NULL DEFAULT (unixepoch()),
    what       TEXT NOT NULL,        -- a description, as JSON
    is_free    INTEGER NOT NULL,     -- 1 if it can be undone before those that came after it
    last_id    INTEGER NOT NULL,     -- records with higher ids were stored after it
    difference TEXT NOT NULL         -- the statements that it added and deleted, as JSON
);

-- The bin: removed records and what belongs to them, each row with the id of its change.
CREATE TABLE bin_records AS SELECT 0 AS change, * FROM records WHERE 0;
CREATE TABLE bin_findings AS SELECT 0 AS change, * FROM findings WHERE 0;
CREATE TABLE bin_missing AS SELECT 0 AS change, * FROM missing WHERE 0;
CREATE TABLE bin_sources AS SELECT 0 AS change, * FROM sources WHERE 0;

-- The index, all of it derived.

ALTER TABLE counters ADD COLUMN index_version INTEGER NOT NULL DEFAULT 0;

CREATE TABLE segments (
    id            INTEGER PRIMARY KEY,
    first         INTEGER NOT NULL,
    last          INTEGER NOT NULL,
    games         INTEGER NOT NULL,
    xiangqi_games INTEGER NOT NULL,
    old_versions  INTEGER NOT NULL,
    positions     INTEGER NOT NULL,
    blocks        INTEGER NOT NULL
);

CREATE TABLE parts (
    id   INTEGER PRIMARY KEY,     -- the segment's id times 65,536, plus the part's number
    data BLOB NOT NULL            -- its last four bytes are a checksum
);

-- The openings that some record has had.
CREATE TABLE openings (game INTEGER, number INTEGER, code TEXT, name TEXT, PRIMARY KEY (game, number)) WITHOUT ROWID;

-- The keys under which copies must be grouped again.
CREATE TABLE ungrouped (keys BLOB NOT NULL);

-- The stable way to read a database; docs/database.md has their columns.

CREATE VIEW tags AS
SELECT records.id, tag.key AS name, tag.value
FROM records, json_each(iif(edited IS NULL, tags, json_patch(tags, edited))) AS tag
WHERE superseded IS NULL;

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
        WHERE superseded IS NULL
    )
);

CREATE VIEW games AS
SELECT records.id,
       iif(game, 'chess', 'xiangqi') AS game,
       nullif(coalesce(facts ->> 'red', tags ->> 'Red', tags ->> 'White'), '') AS red,
       nullif(coalesce(facts ->> 'black', tags ->> 'Black'), '') AS black,
       coalesce(facts ->> 'result',
           CASE result WHEN 0 THEN '1-0' WHEN 1 THEN '1/2-1/2' WHEN 2 THEN '0-1' ELSE '*' END) AS result,
       nullif(coalesce(facts ->> 'date', tags ->> 'Date'), '') AS date,
       nullif(coalesce(facts ->> 'event', tags ->> 'Event'), '') AS event,
       nullif(coalesce(facts ->> 'site', tags ->> 'Site'), '') AS site,
       length(records.moves) / 2 AS plies,
       damage IS NOT NULL AS damaged,
       coalesce(name, CAST(path AS TEXT)) || coalesce('/' || member, '') AS source,
       start,
       coalesce((SELECT group_concat(move, ' ') FROM moves WHERE moves.id = records.id), '') AS moves,
       iif(edited IS NULL, tags, json_patch(tags, edited)) AS tags,
       nullif(coalesce(facts ->> 'title', tags ->> 'Title'), '') AS title,
       (SELECT code FROM openings WHERE (openings.game, number) = (records.game, opening)) AS opening_code,
       (SELECT name FROM openings WHERE (openings.game, number) = (records.game, opening)) AS opening
FROM records JOIN sources ON sources.id = records.source
WHERE superseded IS NULL;
