-- The views at the end are the stable way to read a database; docs/database.md explains the rest.

CREATE TABLE sources (
    id       INTEGER PRIMARY KEY,
    path     BLOB NOT NULL UNIQUE,
    size     INTEGER NOT NULL,
    modified INTEGER,             -- NULL until the file has been read to its end
    reader   INTEGER NOT NULL,
    encoding TEXT,                -- as given with --encoding
    pieces   BLOB NOT NULL,       -- the digest and the number of games of each piece read
    spans    BLOB NOT NULL        -- ranges of ids that hold all of its records
);

CREATE TABLE records (
    id       INTEGER PRIMARY KEY,
    game     INTEGER NOT NULL,    -- 0 xiangqi, 1 chess
    start    TEXT,                -- NULL for the usual start
    moves    BLOB NOT NULL,
    notes    BLOB NOT NULL,
    result   INTEGER NOT NULL,
    damage   TEXT,
    tags     TEXT NOT NULL,
    source   INTEGER NOT NULL,
    member   TEXT,
    piece    INTEGER NOT NULL,
    place    INTEGER NOT NULL,
    format   TEXT NOT NULL,
    encoding TEXT NOT NULL
);

-- Records that were not found again when their file changed.
CREATE TABLE strays (
    record       INTEGER PRIMARY KEY,
    source       INTEGER NOT NULL,
    digest       INTEGER NOT NULL,
    piece_digest INTEGER NOT NULL,
    outdated     INTEGER NOT NULL
);
CREATE INDEX strays_by_digest ON strays (source, digest);

CREATE TABLE findings (
    source  INTEGER NOT NULL,
    member  TEXT,
    piece   INTEGER NOT NULL,
    record  INTEGER,
    kind    TEXT NOT NULL,        -- game, rejected, file or skipped
    message TEXT NOT NULL,
    line    INTEGER,
    ply     INTEGER,
    text    TEXT
);
CREATE INDEX findings_by_source ON findings (source, piece);
CREATE INDEX findings_by_record ON findings (record) WHERE record IS NOT NULL;

CREATE TABLE segments (
    id            INTEGER PRIMARY KEY,
    first         INTEGER NOT NULL,
    last          INTEGER NOT NULL,
    games         INTEGER NOT NULL,
    xiangqi_games INTEGER NOT NULL,
    positions     INTEGER NOT NULL,
    blocks        INTEGER NOT NULL
);

CREATE TABLE parts (
    id   INTEGER PRIMARY KEY,     -- the segment's id times 65,536, plus the part's number
    data BLOB NOT NULL
);

-- Hashes of main lines with so many records that their copies are grouped at the end of a run.
CREATE TABLE unsettled (line INTEGER PRIMARY KEY);

CREATE TABLE counters (last_record INTEGER NOT NULL, commits INTEGER NOT NULL);
INSERT INTO counters VALUES (0, 0);

CREATE VIEW tags AS
SELECT records.id, tag.key AS name, tag.value FROM records, json_each(records.tags) AS tag;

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
    )
);

CREATE VIEW games AS
SELECT records.id,
       iif(game, 'chess', 'xiangqi') AS game,
       coalesce(json_extract(tags, '$.Red'), json_extract(tags, '$.White')) AS red,
       json_extract(tags, '$.Black') AS black,
       CASE result WHEN 0 THEN '1-0' WHEN 1 THEN '1/2-1/2' WHEN 2 THEN '0-1' ELSE '*' END AS result,
       json_extract(tags, '$.Date') AS date,
       json_extract(tags, '$.Event') AS event,
       json_extract(tags, '$.Site') AS site,
       length(records.moves) / 2 AS plies,
       damage IS NOT NULL AS damaged,
       CAST(path AS TEXT) || coalesce('/' || member, '') AS source,
       start,
       coalesce((SELECT group_concat(move, ' ') FROM moves WHERE moves.id = records.id), '') AS moves,
       tags
FROM records JOIN sources ON sources.id = records.source;
