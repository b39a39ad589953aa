terminal-pipe = 注意：Windows PowerShell 會改變經過 > 或 | 的內容的編碼，造成亂碼。請用 -o 指定檔案，或在 cmd 中執行
terminal-encoding = 主控台無法顯示 { $encoding }；請用 -o 指定檔案
