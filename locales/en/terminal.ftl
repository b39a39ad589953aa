### Output that a console or a shell would garble.

terminal-pipe = Note: Windows PowerShell re-encodes what goes through > or |, which garbles it. Name a file with -o, or run the command in cmd
terminal-encoding = the console cannot show { $encoding }; name a file with -o
