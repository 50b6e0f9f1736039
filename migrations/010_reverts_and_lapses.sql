-- +goose Up
-- A revert that left out objects which were changed since.
ALTER TABLE changes ADD COLUMN partly INTEGER NOT NULL DEFAULT 0;

-- Such a revert used to name its change in its summary alone.
UPDATE changes SET partly = 1, reverts = (
    SELECT earlier.id FROM changes earlier WHERE earlier.id = CAST(substr(changes.summary ->> '$.values.change', 2) AS INTEGER)
) WHERE tool = 'revert_change' AND reverts IS NULL AND summary ->> '$.key' = 'revert';

-- The audit entries that waiting approvals get if the daemon ends.
CREATE TABLE waiting_approvals (
    approval     TEXT PRIMARY KEY,
    tool         TEXT NOT NULL,
    caller       TEXT NOT NULL,
    conversation TEXT NOT NULL,
    study        TEXT NOT NULL,
    detail       TEXT NOT NULL,
    arguments    TEXT NOT NULL
) STRICT;
