-- +goose Up
ALTER TABLE tables ADD COLUMN title TEXT; -- what it holds, which names its exports

-- Release 0.1.0 made tables of files whose encoding it had guessed. They can still be
-- looked at, but a tool that is given one asks for the encoding.
ALTER TABLE tables ADD COLUMN guessed_from TEXT; -- the file's name
UPDATE tables SET guessed_from = doubts ->> '$.decodings[0].file', doubts = json_remove(doubts, '$.decodings')
WHERE doubts ->> '$.decodings[0].file' IS NOT NULL;
UPDATE uploads SET in_doubt = 1 WHERE id IN (SELECT upload FROM tables WHERE guessed_from IS NOT NULL);
