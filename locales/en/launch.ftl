### A start by a double click.

launch-serving =
    qiku is open in your browser, at { $address }
    Your games are kept in { $path }
    Close this window to stop it.
launch-no-home = there is no home folder to keep a database in
launch-no-browser = cannot start a browser; open { $address } in one
launch-press-enter = Press Enter to close this window.
