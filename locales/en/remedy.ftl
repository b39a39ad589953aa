### What to do about an error or a problem, on the command line.

remedy-index-first = run `qiku index`, and then `qiku export` with this filter
remedy-rows-format = choose one with --format, or leave out --rows
remedy-no-encoding = leave out --output-encoding
remedy-filter = give one that leaves some out, such as --id or --source
remedy-folder = give -o FOLDER/
remedy-file = give -o FILE
remedy-rows = add --rows positions
remedy-leftover = delete the earlier files, or choose another name
remedy-file-each = write a file for each with -o FOLDER/
remedy-force = pass --force to replace it
remedy-lossy = pass --lossy to write `?` instead, or choose another --output-encoding (gb18030 has every character)
remedy-position = add one such as --fen
remedy-lower-ply = give a lower --ply
remedy-xiangqi = add --game xiangqi
remedy-make-database = make one with `qiku index FOLDER`, or name another with --db
remedy-other-database = name another with --db
remedy-upgrade = upgrade qiku
remedy-copy-database = copy it to a folder that you can write to, and open the copy with --db
remedy-writable = make it and its folder writable, or name another with --db
remedy-again = run the command again
remedy-repair = `qiku check --repair` mends it from the files
remedy-ids = `qiku search` lists the ids
remedy-player = give --player NAME
remedy-book-format = .bin is for chess, .obk and .xqf for xiangqi, and .pgn and .epd for either
remedy-no-side = leave out --side
remedy-fuller-book = check the filters, --depth and --min-games
remedy-spellings = `qiku players NAME` lists the spellings
remedy-gone = if it is gone for good, `qiku remove --source PATH` deletes its games
remedy-edit = `qiku edit` and `qiku remove` change games
remedy-room = the games stored so far are safe, so make room and run the same command again
remedy-busy = another program is writing to it, so try again when that is done
remedy-check = `qiku check` says more

## Problems

remedy-encoding = try --encoding
remedy-utf16 = pass --encoding utf-16le
remedy-unpack = unpack it first
remedy-format-tag = add a Format tag (ICCS or WXF for ranks from 0, SAN from 1, or Vietnamese), or for chess a White tag
remedy-result = `qiku edit --id ID --set Result=…` settles it
remedy-history = `qiku history --all` lists the actions
