### Command lines that make no sense. The English is that of clap, the parser.

usage-error = error:
usage-error-line = { $label } { $text }
usage-more = For more information, try '--help'.
usage-unknown-argument = unexpected argument '{ $argument }' found
usage-unknown-command = unrecognized subcommand '{ $command }'
usage-required = the following required arguments were not provided:
usage-repeated = the argument '{ $argument }' cannot be used multiple times
usage-conflict = the argument '{ $argument }' cannot be used with '{ $other }'
usage-no-value = a value is required for '{ $argument }' but none was supplied
usage-invalid-value = invalid value '{ $value }' for '{ $argument }'
usage-invalid-because = { usage-invalid-value }: { $cause }
usage-extra-value = unexpected value '{ $value }' for '{ $argument }' found; no more were expected
usage-value-count =
    { $wanted } values required for '{ $argument }' but { $given } { $given ->
        [one] was
       *[other] were
    } provided
usage-not-utf8 = invalid UTF-8 was detected in one or more arguments
usage-choices = { "[" }possible values: { $values }]
usage-similar = tip: did you mean '{ $words }'?
usage-as-value = tip: to pass '{ $argument }' as a value, use '-- { $argument }'

## Values that cannot be read

usage-number = give a whole number such as 20
usage-number-between = give a whole number from { $least } to { $most }
usage-size = give a size such as 500MB
usage-share = give a share such as 0.1 or 10%
usage-range = give a range such as 16, 10-40 or 60-
usage-name = it has no letters
usage-suggestions = give numbers of suggestions, as in 1-20,23
usage-tag = give a tag and its text, as in Result=1-0

## Options that do not go together

usage-no-filters = --no-filters goes with no filter
usage-compressed = qiku does not compress; leave out -o and pipe the output to a program that does
usage-book-extension = a .{ $extension } file is an opening book, which `qiku book` makes
usage-unwritten = qiku does not write .{ $extension } files; choose a name that ends in .pgn or .xqf, or give --format
usage-not-text = { $format } is not text; name a file with -o
usage-book-name = a book's name must end in .bin (Polyglot), .obk, .epd, .pgn or .xqf
usage-no-suggestion = there is no suggestion { $number }; `qiku players --suggest` lists { $count }
usage-accepted-rejected = suggestion { $number } is in both --accept and --reject
usage-copies-filters = --join and --split take ids, and no filters
usage-edit-filters = filters go only with --set and --revert
usage-fen = --fen: { $cause }
usage-novelty-position = each game's own positions are looked up; leave out --pattern and --material, and give --fen only with --moves
usage-novelty-games = name the games in one way: with files, with --moves or with --id
usage-novelty-typed-variations = --moves takes one line; put a game with variations into a file
usage-being-read = { $path } is being read, and is never replaced
usage-novelty-name = choose a name for -o that ends in .pgn, .txt or .xqf
usage-report-name = a report is written as HTML; choose a name that ends in .html, and print it from a browser
