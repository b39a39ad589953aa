terminal-pipe = 注意：Windows PowerShell 会改变经过 > 或 | 的内容的编码，造成乱码。请用 -o 指定文件，或在 cmd 中运行
terminal-encoding = 控制台无法显示 { $encoding }；请用 -o 指定文件
