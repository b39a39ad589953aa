launch-serving =
    qiku 已在瀏覽器中開啟，網址是 { $address }
    棋譜儲存在 { $path }
    關閉本視窗即可結束。
launch-no-home = 找不到使用者資料夾，無處存放資料庫
launch-no-browser = 無法啟動瀏覽器；請在瀏覽器中開啟 { $address }
launch-press-enter = 按 Enter 鍵關閉本視窗。
