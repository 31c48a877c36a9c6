-- Whether a tournament is to be weekly, once the question about its start has been answered.
ALTER TABLE tournaments ADD COLUMN weekly_wanted INTEGER NOT NULL DEFAULT 0;
-- While `moved`: the start that its entrants were last told of, unless they were told of different ones.
ALTER TABLE tournaments ADD COLUMN told_start REAL;
-- The messages that last told them of a change, as a JSON list of ids, and the start that those show.
ALTER TABLE tournaments ADD COLUMN notices TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tournaments ADD COLUMN notices_show REAL;
-- The stage whose result an entrant has yet to be sent, or 0.
ALTER TABLE tournament_entries ADD COLUMN result_due INTEGER NOT NULL DEFAULT 0;
