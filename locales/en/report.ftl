### A report on a player.

report-summary = { $games }, +{ $won } ={ $drawn } −{ $lost }, score { $score }
report-without-result = { $count } with no result
report-period = { $years }: { $summary }
report-aside = { $what } ({ $figures })
report-figures = { $games }, { $score }
report-method = Results and scores are this player's. Copies of a game count once, and move orders that reach one position count together.
report-only = Only the games with { $conditions }
report-mirrors = Mirror images count together. Left and right in the names of openings are those for a first move on the right.
report-namesakes = The name also finds, and the figures include: { $names }
report-chart = Games and score by year
report-won = won
report-drawn = drawn
report-drew = drew
report-lost = lost
report-against = Against { $opponent }
report-meetings = With { $side }: { $summary }.{ " " }
report-no-meetings = No games between the two.
report-with = With { $side }
report-repertoire = Repertoire
report-lately = Lately
report-too-few-dated = Too few dated games to tell.
report-no-change = The openings of { $recent } are much the same as those of { $earlier }.
report-new = ▲ new
report-dropped = ▼ dropped
report-more-often = ▲ more often
report-less-often = ▼ less often
report-worst-lines = Worst lines
report-weak-lines = Lines of { $enough } games or more that fall furthest below the usual { $usual }.
report-no-weak-lines = No line of { $enough } games or more scores clearly worse than the rest.
report-then = Then
report-recent = Recent games

## The comment on a novelty

report-novelty = Novelty.
report-known = { $comment } Known: { $known }.
report-compare = { $comment } Compare { $game }.

## A sheet of positions

report-sheet = Positions
report-to-move = { $side } to move
report-solutions = Moves
