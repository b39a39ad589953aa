### What the server says when it refuses or fails. None of these names an option of the command line.

## Who may ask

serve-no-token = 這個棋庫只對主人開放。請重新啟動 qiku，或者開啟 qiku 視窗裡顯示的完整網址（結尾帶有 token）。
serve-other-host = qiku 只接受 127.0.0.1 和 localhost 這兩個位址
serve-other-site = 其他網站可以連結到本頁面，但不能呼叫它的 API
serve-other-origin = POST 請求須來自 qiku 自己的頁面，或以 Bearer 方式帶上 token
serve-read-only = 棋庫以唯讀方式開啟，不能修改

## Starting

serve-no-home = 找不到個人資料夾，無處儲存 token；請設定環境變數 QIKU_TOKEN
serve-token-not-kept = 無法在 { $folder } 儲存 token：{ $cause }；請設定環境變數 QIKU_TOKEN

## Limits

serve-long-address = 請求超過了 { $kilobytes } KiB
serve-long-body = 內容超過了 { $megabytes } MiB，請存成檔案後加入棋庫
serve-unwanted-body = 只有 POST 請求可以帶內文
serve-large-drop = 一次最多傳送 { $gigabytes } GiB、{ $files } 個檔案，這次沒有加入任何棋譜；請改用「追蹤資料夾」
serve-too-slow = 一分鐘內沒有查完，請縮小搜尋範圍

## Parameters

serve-no-address = 沒有 { $path } 這個位址
serve-no-parameter =
    沒有這個參數；此位址{ $count ->
        [0] 不帶參數
       *[other] 的參數有 { $known }
    }
serve-required = 必須填寫
serve-out-of-range = 「{ $text }」太小或太大
serve-unexpected = 不能是「{ $text }」，可以是 { $expected }
serve-not-a-placed-piece = 「{ $word }」不是{ $game }的棋子和位置，應寫成 Ke1 的形式
serve-bad-body = 內文應為 { $example } 這樣的 JSON
serve-no-form = 檔案沒有完整傳到，這次沒有加入任何棋譜
serve-no-folder = 找不到資料夾 { $path }
serve-closed-folder = 沒有權限讀取資料夾 { $path }
serve-stale-preview = 預覽之後棋庫有了變動，因此沒有執行；請核對新的預覽

## What to do

serve-make-room = 已存入的棋譜完好，請騰出磁碟空間後再試
serve-try-again = 請稍後再試
serve-make-writable = 請把它複製到可以寫入的資料夾
serve-other-encoding = 請改選 GB18030 或 UTF-8（什麼字都有），或勾選「{ $option }」
serve-internal = qiku 內部出錯，詳情見它的視窗；已存入的棋譜不受影響
