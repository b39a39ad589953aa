### What the server says when it refuses or fails. None of these names an option of the command line.

## Who may ask

serve-no-token = This library answers only its owner. Start qiku again, or open the whole address that its window shows, with the token at the end.
serve-other-host = qiku answers only to 127.0.0.1 and localhost
serve-other-site = other sites may link to the page, but not use its API
serve-other-origin = a POST must come from qiku's own page, or carry the token as a Bearer
serve-read-only = this library was opened read-only, so nothing can be changed

## Starting

serve-no-home = there is no home folder in which to keep a token; set QIKU_TOKEN
serve-token-not-kept = cannot keep a token in { $folder }: { $cause }; set QIKU_TOKEN

## Limits

serve-long-address = the request is longer than { $kilobytes } KiB
serve-long-body = the text is longer than { $megabytes } MiB; add it to the library as a file
serve-unwanted-body = only a POST has a body
serve-large-drop = one drop may hold { $gigabytes } GiB in { $files } files, so nothing was added; follow the folder instead
serve-too-slow = no answer within a minute; narrow the search

## Parameters

serve-no-address = there is nothing at { $path }
serve-no-parameter =
    there is no such parameter; this address takes { $count ->
        [0] none
       *[other] { $known }
    }
serve-required = it is required
serve-out-of-range = `{ $text }` is too small or too large
serve-unexpected = `{ $text }` is not one of { $expected }
serve-not-a-placed-piece = `{ $word }` is not a { $game } piece and square, such as Ke1
serve-bad-body = the body must be JSON such as { $example }
serve-no-form = the files did not arrive whole as a multipart form, so nothing was added
serve-no-folder = there is no folder { $path }
serve-closed-folder = you may not read the folder { $path }
serve-stale-preview = the library has changed since the preview, so nothing was done; look at it again

## What to do

serve-make-room = what is stored is safe, so make room on the disk and try again
serve-try-again = try again in a moment
serve-make-writable = copy it to a folder that you can write to
serve-other-encoding = choose GB18030 or UTF-8, which have every character, or tick “{ $option }”
serve-internal = qiku has a bug; its window says more, and the stored games are safe
