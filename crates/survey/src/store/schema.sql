CREATE TABLE subject (
    rules   TEXT    NOT NULL,
    players INTEGER NOT NULL,
    strict  INTEGER NOT NULL
) STRICT;

CREATE TABLE findings (
    holes              INTEGER NOT NULL,
    stones             INTEGER NOT NULL,
    question           TEXT    NOT NULL,
    answer             ANY,
    evidence           TEXT,
    method             TEXT    NOT NULL,
    positions_searched INTEGER NOT NULL,
    seconds            REAL    NOT NULL,
    seed               INTEGER NOT NULL,
    budget_seconds     REAL,
    budget_bytes       INTEGER,
    PRIMARY KEY (holes, stones, question)
) STRICT, WITHOUT ROWID;

CREATE TABLE proofs (
    holes    INTEGER NOT NULL,
    stones   INTEGER NOT NULL,
    question TEXT    NOT NULL,
    proof    TEXT    NOT NULL,
    PRIMARY KEY (holes, stones, question)
) STRICT;
