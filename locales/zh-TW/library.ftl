### The page's views that add games and look after them.

## The frame

library-name = 整理棋庫
library-to-search = 查棋譜
library-view-home = 加入棋譜
library-view-problems = 問題
library-view-players = 棋手
library-view-copies = 重複棋譜
library-view-files = 檔案變動
library-view-remove = 刪除
library-view-history = 修改紀錄
library-view-record = 更正棋譜
library-read-only = 棋庫以唯讀方式開啟，不能加入或修改。
library-activity = 進度與通知
library-close = 關閉
library-cancel = 取消
library-comma = 、

## Words for games

library-games = { $count } 局
library-records = { $count } 份
library-record = 棋譜 { $id }
library-file = 檔案
library-moves = 著法
library-plies = { $count } 著
library-variation-plies = 變著 { $count } 著
library-comments = 註解 { $count } 則
library-mirrored = 左右鏡像
library-red-wins =
    { $game ->
        [xiangqi] 紅勝
       *[chess] 白勝
    }
library-result =
    { $winner ->
        [red] { library-red-wins }
        [draw] 和棋
        [black] 黑勝
       *[unknown] 不詳
    }
library-tag =
    { $name ->
        [Red] 紅方
        [White] 白方
        [Black] 黑方
        [Result] 結果
        [Date] 日期
        [Event] 賽事
        [Site] 地點
        [Round] 輪次
        [Title] 標題
        [RedTeam] 紅方單位
        [BlackTeam] 黑方單位
        [RedElo] 紅方等級分
        [WhiteElo] 白方等級分
        [BlackElo] 黑方等級分
        [Opening] 開局
        [Variation] 變例
        [Game] 棋種
        [ECCO] 開局編號（ECCO）
        [ECO] 開局編號（ECO）
        [Annotator] 評註者
       *[other] { $name }
    }
library-ply-first = 開局
library-ply-back = 後退
library-ply-forward = 前進
library-ply-last = 終局
library-read-game = 開啟完整棋譜

## Adding games

library-welcome = 歡迎使用棋庫。把手邊的棋譜交給它，就能依局面、依棋手搜尋，還能產生對手報告。所有內容都只留在這台電腦上。
library-drop-here = 把檔案、資料夾或壓縮檔拖到這裡
library-let-go = 放開即可加入棋庫
library-formats = 支援 PGN、XQF、CBR、CBL、東萍棋譜、純文字、ChessBase 和 Scid 棋譜庫（連同其全部檔案）、Parquet，以及 zip、7z 等壓縮檔，繁簡編碼自動辨識
library-choose-folder = 選擇資料夾
library-choose-files = 選擇檔案
library-follow = 追蹤資料夾…
library-drop-terms = 拖入或選擇的檔案會複製一份存在棋庫旁，每次最多 { $gigabytes } GiB、{ $files } 個檔案。追蹤的資料夾不複製、不限大小，有了新棋譜會自動讀入。
library-large-drop = 超過了每次 { $gigabytes } GiB、{ $files } 個檔案的上限，沒有加入任何棋譜。請改用「追蹤資料夾」。
library-no-files = 裡面沒有檔案。
library-unreadable-drop = 瀏覽器讀不了其中的某個檔案，沒有加入任何棋譜。請改用「追蹤資料夾」。
library-still-sending = 上一批檔案還在傳送，請等它完成後再加入。
library-not-sent = 已停止，這批檔案都沒有加入。
library-finding = 正在清點檔案：{ $count } 個
library-sending = 正在複製檔案：{ $done } / { $count }
library-looking = 正在查看檔案…
library-reading = 正在讀入：已有 { $count } 份新棋譜
library-waiting = 棋庫正在進行別的修改，等它結束…
library-stop = 停止
library-stopped = 已停止讀入
library-import-failed = 未能讀完
library-stopped-hint = 已存入的棋譜都會保留。其餘的在繼續讀入、再次加入或下次啟動 qiku 時讀入。
library-carry-on = 繼續讀入

## The summary

library-added = 從 { $files } 個檔案加入了 { $games } 份棋譜
library-added-none = 沒有新的棋譜
library-added-again = 已重新加入
library-encodings = 文字編碼：{ $names }
library-summary-known = { $count } 個檔案以前已經加入過
library-summary-restored = { $count } 份刪除過的棋譜已經恢復
library-summary-kept-out = { $count } 份棋譜你刪除過，沒有再收入
library-summary-corrected = { $count } 份棋譜在檔案裡有了更動，已經更新
library-summary-moved = { $count } 個檔案換了位置
library-summary-damaged = { $count } 份棋譜只讀出了一部分
library-summary-rejected = { $count } 份棋譜無法收錄
library-summary-problems = 共發現 { $count } 處問題
library-summary-skipped = { $count } 個檔案裡沒有棋譜
library-summary-missing = { $count } 份棋譜在原檔案裡已經沒有了，棋庫仍然保留
library-summary-gone = { $count } 個檔案已經不在了，其中的棋譜仍然保留
library-look = 查看
library-holds = 棋庫現況
library-holds-detail = 共 { $records } 份棋譜，來自 { $files } 個檔案；其中 { $copies } 份與別的棋譜重複，搜尋時只算一局。
library-tile-games = 局棋可供搜尋
library-tile-problems = 處問題
library-tile-suggestions = 組名字可能是同一人
library-tile-conflicts = 局棋的記載有出入
library-prepare = 產生對手報告
library-download = 下載全部{ $name }棋譜…

## Following a folder

library-followed = 追蹤的資料夾
library-follow-title = 追蹤資料夾
library-follow-hint = 資料夾（連同子資料夾）裡新增或更動的棋譜會自動讀入。棋庫不會更動裡面的檔案。
library-follow-this = 追蹤此資料夾
library-unfollow = 不再追蹤
library-remove-its-games = 刪除其中的棋譜…
library-path = 資料夾路徑
library-open = 開啟
library-place =
    { $kind ->
        [home] 個人資料夾
        [desktop] 桌面
        [documents] 文件
        [downloads] 下載
       *[drive] { $path }
    }
library-folder-holds = 這裡有 { $folders } 個子資料夾、{ $files } 個檔案

## Problems

library-problems-hint = 讀棋譜時遇到的問題。點開一則，可以對照棋盤和檔案原文。
library-no-problems = 沒有問題
library-kind-all = 全部
library-kind-game = 已收錄
library-kind-rejected = 未收錄
library-kind-file = 檔案有誤
library-kind-copies = 結果不一
library-kind-skipped = 沒有棋譜
library-advice-game = 能讀出的部分已經收錄。檔案在追蹤的資料夾裡，改好就會自動更新；否則請用原來的檔名加入改好的檔案，它會取代這一份。
library-advice-rejected = 這份棋譜沒有收錄。改好檔案後請再加入一次；追蹤的資料夾會自動更新。
library-advice-file = 這個檔案全部或部分沒有讀出。如果是壓縮檔，請解壓縮後再加入。
library-advice-copies = 同一局棋的幾份棋譜結果不一。請並排比較，選定正確的結果。
library-advice-skipped = 這個檔案裡沒有找到棋譜，已經略過。
library-line = 第 { $line } 行
library-passage = 檔案原文
library-no-passage = 檔案已經不在或有了更動，無法顯示原文。
library-compare = 並排比較
library-correct = 更正對局資訊
library-accept = 就這樣收下
library-dismiss = 忽略
library-dismiss-file = 忽略此檔案的全部問題
library-dismiss-all = 全部忽略（{ $count }）
library-tab-rewritten = 改動過的對局
library-tab-gone = 不見了的檔案
library-rewritten-hint = 這些對局在檔案裡被改動過。棋庫顯示的是現在的樣子，原來的版本也還留著。
library-gone-hint = 棋庫仍然留著它們的棋譜。如果檔案只是挪了地方，從新位置再新增一次即可。
library-none-rewritten = 沒有對局在檔案裡被改動過
library-none-gone = 沒有檔案丟失
library-version-old = 原來
library-version-new = 現在
library-plies-lost = 現在少了 { $count } 著

## Players

library-players-hint = 繁簡體、拼音或帶有單位的不同寫法，已經自動算作同一位棋手。錯別字等其他寫法可以在這裡合併。
library-tab-all = 全部棋手
library-tab-suggested = 合併建議
library-find-name = 搜尋棋手
library-name-hint = 姓名或拼音，輸入開頭即可
library-people = { $count } 位棋手
library-no-people = 沒有找到這位棋手
library-their-games = 對局
library-report = 對手報告
library-join = 合併…
library-pick-other = 已選取「{ $name }」。請找到此人的另一個名字，再點它的「合併」。
library-which-name = 「{ $one }」和「{ $other }」是同一人，保留哪個名字？
library-join-as = 合併為 { $name }
library-join-into = 把「{ $other }」併入「{ $person }」
library-not-one = 不是同一人
library-split = 分開
library-split-name = 分開：「{ $name }」是另一個人
library-suggestions-hint = 共 { $count } 組，把握大的在前
library-no-suggestions = 沒有合併建議
library-no-suggestions-hint = 同一局棋的幾份棋譜把同一方寫成不同的名字時，這裡才會有建議。
library-evidence = 有 { $count } 局棋，同一方在不同的棋譜裡分別寫成這兩個名字。
library-evidence-alike = { library-evidence }兩個名字也很相近。
library-names-alike = 兩個姓名看起來是同一人的不同寫法
library-see-example = 看一例
library-tick-all = 全選本頁
library-join-ticked = 合併所選（{ $count }）

## Copies

library-copies-hint = 同一局棋的幾份棋譜只算一局，下載時會彙整各份的變著和註解，不必刪除。記載有出入時以多數為準，也可以由您選定。
library-only-conflicts = 只看有出入的
library-groups = { $count } 局棋有重複棋譜
library-disputes = { $count } 局棋的記載有出入
library-no-copies = 沒有符合條件的重複棋譜
library-has-no-copies = 沒有與它重複的棋譜。
library-copy-count = { $count } 份棋譜
library-disagree = 有出入
library-adopt = 以此為準
library-adopt-value = 以此為準：{ $value }
library-overrule = 處理
library-not-a-copy = 不是同一局
library-join-by-number = 指定兩份棋譜是同一局
library-one-number = 棋譜編號
library-other-number = 另一份的編號
library-join-copies = 算作同一局

## Tags

library-save = 儲存
library-revert = 還原為檔案裡的寫法
library-file-says = 檔案裡是「{ $written }」
library-new-tag = 新標籤的名稱
library-new-value = 新標籤的內容
library-edit-hint = 更正只記在棋庫裡，不會更動原檔案。

## Removing

library-remove-hint = 先填條件，核對預覽，再刪除。原檔案不受影響，刪錯了可以在「修改紀錄」裡復原。
library-remove-this = 刪除…
library-remove-file = 刪除此檔案的全部棋譜…
library-remove-folder = 刪除所在資料夾的全部棋譜…
library-filter =
    { $name ->
        [player] 棋手
        [opponent] 對手
        [red] 先手方
        [black] 黑方
        [event] 賽事
        [site] 地點
        [source] 檔案或資料夾的完整路徑
        [id] 棋譜編號
        [min-plies] 最少著數
        [max-plies] 最多著數
        [min-elo] 最低等級分
        [from] 起始日期
        [to] 截止日期
        [result] 結果
        [opening] 開局
        [game] 棋種
        [fen] 局面
        [moves] 著法
        [pattern] 棋形
        [material] 子力
        [material-apart] 子力不限出現時機
        [sequence] 連續著法
        [comment] 註解
        [tag] 標籤
        [mirror] 含左右鏡像
        [variations] 含變著
        [either-colour] 含雙方互換
        [intact] 排除殘缺棋譜
        [missing] 原檔案裡已經沒有
        [max-elo] 最高等級分
        [speed] 用時
        [mate] 以將死結束
        [theme] 殺法、棋形
        [list] 清單
        [near] 相近局面
        [mate-in] 幾步殺
        [eval] 引擎評分
        [then] 隨後走
        [within] 多久之內
        [not] 排除
       *[other] { $name }
    }
library-no-filter = 填寫條件後，這裡會列出將要刪除的棋譜
library-no-match = 沒有符合條件的棋譜
library-source-hint = 檔案或資料夾須填完整路徑，不能只填名稱的一部分。
library-will-remove = 將刪除 { $count } 份棋譜
library-games-in-records = 這是 { $count } 局棋的 { $records } 份棋譜
library-names = 符合的棋手：
library-spellings = { $first } 等 { $count } 種寫法
library-some-people = { $first } 等 { $count } 位
library-from-files = 來自 { $count } 個檔案
library-more-files = 另有 { $count } 個檔案
library-remove-these = 刪除這 { $count } 份棋譜

## History

library-history-hint = 全部修改，最近的在前。任何一項都可以復原。
library-no-history = 還沒有修改
library-undo = 復原
library-undone = 已復原：{ $what }
library-no-change = 沒有更動。
library-after-reading = 正在讀入棋譜，讀完後立即執行。
library-clear = 清空修改紀錄…
library-clear-question = 清空後修改仍然有效，但不能再復原；已刪除的棋譜也不再佔用空間。確定清空嗎？
library-which =
    { $count ->
        [1] 編號 { $id } 的棋譜
       *[other] { " " }{ $count } 份棋譜
    }
library-how-many = { $count } 份棋譜
library-tag-set = { $name }改為「{ $value }」
library-did-edit = 更正了{ $which }：{ $tags }
library-did-revert = 取消了{ $which }的更正
library-did-remove = 刪除了{ $which }
library-did-prune = 清理了檔案裡已經沒有的{ $which }
library-did-restore = 恢復了{ $which }
library-did-join-players =
    { $count ->
        [1] 把「{ $other }」併入了「{ $person }」
       *[other] 合併了「{ $other }」與「{ $person }」等 { $count } 組名字
    }
library-did-reject-joins =
    { $count ->
        [1] 否決了合併「{ $other }」與「{ $person }」的建議
       *[other] 否決了「{ $other }」與「{ $person }」等 { $count } 條合併建議
    }
library-did-split-player = 把「{ $name }」分成了另一位棋手
library-did-join-copies = 把棋譜 { $one } 和 { $other } 算作了同一局
library-did-split-copy = 把棋譜 { $one } 單獨算作了一局
library-did-dismiss = 忽略了 { $count } 處問題，出自 { $files }
library-done-to =
    { $what }（{ $game }{ $count ->
        [1] {""}
       *[other] {" 等"}
    }）
library-other-games = 還有 { $count } 份
