### The help. `help-COMMAND-OPTION` is used where there is one, and `help-option-OPTION` otherwise.
### Lines are wrapped only at spaces, so keep Chinese clauses short.

help-usage = 用法:
help-options = { "[選項]" }
help-examples = 範例:
help-env = { $help } [環境變數：{ $name }]
help-default = { $help } [預設：{ $value }]
help-choices = { $help } [可選：{ $values }]

## Headings

help-heading-commands = 指令
help-heading-arguments = 參數
help-heading-options = 選項
help-heading-position = 局面
help-heading-players = 棋手
help-heading-game = 對局
help-heading-record = 棋譜紀錄
help-heading-output = 輸出
help-heading-training-sets = 訓練資料
help-heading-everywhere = 通用

## The names of values

help-value-command = 指令
help-value-file = 檔案
help-value-file-html = 檔案.html
help-value-path = 路徑
help-value-n = N
help-value-fen = FEN
help-value-moves = 著法
help-value-pieces = 棋子
help-value-name = 名稱
help-value-game = 棋種
help-value-text = 文字
help-value-date = 日期
help-value-result = 結果
help-value-speed = 用時
help-value-ids = 編號
help-value-id = 編號
help-value-test = 條件
help-value-filter-text = 條件=內容
help-value-encoding = 編碼
help-value-notation = 記譜法
help-value-format = 格式
help-value-rows = 單位
help-value-names = 名稱
help-value-size = 大小
help-value-share = 比例
help-value-range = 範圍
help-value-by = 依據
help-value-side = 一方
help-value-numbers = 序號
help-value-name-text = 標籤=內容
help-value-query = 查詢
help-value-shell = SHELL
help-value-lang = 語言

## Options of many commands

help-qiku = 為大量象棋、西洋棋棋譜建庫，並可搜尋、匯出
help-help = 顯示這段說明，或某個指令的說明
help-option-help = 顯示說明
help-option-version = 顯示版本
help-option-lang = en、zh-CN 或 zh-TW [環境變數：QIKU_LANG] [預設：依系統設定]
help-option-db = 資料庫
help-option-threads = 使用的執行緒數 [預設：全部]
help-option-paths = 檔案、資料夾或壓縮檔；- 表示標準輸入
help-option-encoding = 檔案的編碼，自動識別有誤時才需指定： gbk、big5、windows-1251 等
help-option-strict = 只要有問題就算失敗
help-option-sort = 排序依據；日期、等級分和著數從大到小
help-option-reverse = 倒序排列
help-option-limit = 最多這麼多局
help-option-output = 檔名；寫成「資料夾/」則每局一個檔案 [預設：標準輸出]
help-option-force = 覆寫已有的檔案
help-option-keep-folders = 配合「-o 資料夾/」：保留原來的資料夾結構，並以標題作檔名
help-option-format = { "[" }預設：按 -o 的副檔名，否則為 pgn]
help-option-notation = 記譜法
help-option-rows = jsonl、csv 或 parquet 中每列是一局還是一個局面
help-option-columns = 這些行包含的列，例如 fen,move,mover_elo
help-option-output-encoding = utf-8、gbk、gb18030、big5 等
help-option-lossy = 編碼中沒有的字寫作 ?，並列出這些字
help-option-no-comments = 不含註解和評註符號
help-option-no-variations = 不含變著
help-export-no-own-notes = 不含你自己加的筆記，保留檔案原有的註釋
help-option-mark = 在符合的那一著加上註解
help-option-from-match = 每局從符合的局面開始，作為起始局面
help-option-before = 再提前這麼多步開始
help-option-merge = 把起始局面相同的棋局合併成一棵樹，保留全部著法和註解
help-option-shuffle = 打亂習題紙上題目的順序，順序由 --seed 決定
help-option-hide-captions = 習題紙上只在答案裡寫棋局名稱
help-option-add-opening = 為標籤中沒有佈局的對局補上佈局編號和名稱
help-option-split = 拆成若干個帶序號的檔案，每個不超過此大小，如 500MB
help-option-sample = 只抽取這個比例的對局，如 0.1 或 10%
help-option-sample-positions = 只抽取這個比例的局面
help-option-seed = 亂數種子，換一個即抽出另一批
help-option-plies = 只取走了這麼多著的局面：16、10-40 或 60-
help-option-distinct = 每個局面只保留一次：用於局面行，或配合 --from-match 用於每局的起始局面

## Filters

help-option-fen = 出現過這個局面，不論行棋次序
help-option-moves = 出現過這些著法走成的局面；從 --fen 或初始局面走起
help-option-line = 開局恰好是這些著法
help-option-sequence = 棋局中任意位置連續走出這些著法；? 代表任意一路或數字，* 代表任意一步，RxNc3 表示吃馬
help-option-near = 與 --fen 或 --moves 的局面相比，最多這麼多個棋子位置不同、缺少或多出
help-option-theme = 殺法或局面主題，例如 馬後炮、greek-gift；`qiku themes` 列出全部
help-option-eval = 某一步的引擎評分（以兵為單位），例如 '>=3'；指定棋手時按其視角，否則按紅方或白方
help-option-then = 從其他條件匹配的局面走出這些著法
help-option-within = --then 的著法之前最多可以隔這麼多步
help-option-mate-in = 以必勝的 N 步殺終局：最多 3 步，象棋連將殺最多 5 步
help-option-not = 排除符合某個條件的棋局，例如 event=快棋
help-option-pattern = 棋形，如 "Ce2 nc7"；? 表示任一縱線或橫線，! 表示沒有此子，. 表示空位
help-option-material = 恰好是這些子力："KRP v KAABB" 或 "炮高兵 v 士象全"；P* 表示任意個
help-option-lasting = 該局面再保持這麼多著，或直到終局
help-option-mate = 主線以將死結束
help-option-mirror = 象棋：也找左右對稱的局面
help-option-either-colour = 也找雙方互換的局面
help-option-variations = 也在變著中尋找
help-option-player = 任一方棋手，簡體、繁體、拼音均可；「=姓名」只認這一種寫法
help-option-opponent = 對手
help-option-red = 紅方或白方棋手 [別名：--white]
help-option-black = 黑方棋手
help-option-not-player = 排除這位棋手
help-option-min-elo = 雙方等級分都不低於此數
help-option-max-elo = 雙方等級分都不高於此數
help-option-game = xiangqi（象棋）或 chess（西洋棋）
help-option-event = 賽事名稱或標題中的文字
help-option-site = 地點中的文字
help-option-from = 不早於此日期：1999、1999-05 或 1999-05-22
help-option-to = 不晚於此日期
help-option-result = 1-0、0-1、1/2-1/2 或 *
help-option-opening = 佈局名稱中的文字，或編號、編號的開頭、範圍，如 B20-B99
help-option-speed = 用時類別：ultrabullet、bullet、blitz、rapid、classical 或 correspondence
help-option-min-plies = 主線至少這麼多著（一方走一步為一著）
help-option-max-plies = 主線至多這麼多著
help-option-id = 這些編號的紀錄：7,12 或 @檔案，- 表示標準輸入
help-option-source = 來源檔案或資料夾；搜尋時也可只寫名稱的一部分
help-option-tag = 「標籤=部分內容」、「標籤==完整內容」、「標籤!=完整內容」， 或用 <、<=、>、>= 比較數字和日期
help-option-comment = 註解中的文字
help-option-intact = 排除殘缺的棋譜
help-option-unique = 合併重複棋譜，每局只算一次
help-option-superseded = 只要在檔案中已被更正的棋譜的舊版本
help-option-missing = 只要原檔案中已經沒有的紀錄
help-option-list = 這個清單裡的對局和局面，按清單的順序

## qiku index

help-index = 把檔案、資料夾和壓縮檔中的棋譜讀入資料庫
help-index-prune = 刪除已確認不在這些路徑下的檔案中的棋譜
help-index-reread = 未改動的檔案也重新讀取，並重新判斷編碼
help-index-restore = 恢復這些檔案中被刪除過的棋局
help-index-json = 以 JSON 輸出摘要
help-index-no-filters = 忘掉這些檔案入庫時用的篩選條件，補入其餘棋譜

## qiku search

help-search = 列出符合條件的對局
help-search-count = 只顯示符合條件的紀錄數
help-search-notation = 符合的那一著用哪種記譜法
help-search-json = 每局輸出一行 JSON

## qiku explore

help-explore = 列出某局面下走過的著法及其勝負
help-explore-copies = 重複棋譜也分別計數
help-explore-depth = 顯示這麼多著深的變化樹
help-explore-limit = 每個局面最多列出這麼多種著法 [預設：全部，變化樹的深處為 3]
help-option-min-games = 只要至少在這麼多局中走過的著法
help-explore-json = 輸出 JSON

## qiku openings

help-openings = 按佈局統計局數和得分率
help-openings-by = 每列代表什麼：大類、編號或具體變例
help-openings-limit = 最多這麼多列；指定棋手時，先後手分別計算
help-openings-json = 輸出 JSON，每項一行

## qiku report

help-report = 備戰對手：常用佈局、近期變化、薄弱變例和最近對局
help-report-note = --player 指定要研究的棋手，--opponent 加上兩人的交手紀錄。
help-report-output = 寫成可列印的網頁，帶棋圖和圖表
help-report-force = 檔案已存在則覆寫
help-report-json = { help-explore-json }

## qiku novelty

help-novelty = 找出對局從哪一著起脫譜
help-novelty-note = 用檔案、--moves 或 --id 指定對局；其他篩選條件決定哪些對局算作已有實戰。
help-novelty-paths = 存放對局的檔案、資料夾或壓縮檔；也可改用 --moves 或 --id
help-novelty-output = 把對局寫入此檔案，新著處加上註解
help-novelty-force = { help-report-force }
help-novelty-json = 輸出 JSON，每局一行
help-novelty-variations = 對棋局的每條變著都給出結果，而不只是主線
help-themes = 列出 --theme 可用的主題及其定義
help-themes-game = 只列出象棋或國際象棋的主題
help-themes-json = 輸出 JSON，每行一個主題

## qiku book

help-book = 把符合條件的對局合併成開局庫
help-book-output = 開局庫：.bin（Polyglot）、.obk、.epd，或合成一棵棋譜樹的 .pgn、.xqf
help-book-force = { help-report-force }
help-book-depth = 每局取前多少著
help-book-side = 只收這一方的著法

## qiku show

help-show = 顯示一局棋及其棋盤
help-show-id = 棋譜編號，見 search 的結果
help-show-ply = 顯示走了這麼多著之後的棋盤；0 為起始局面 [預設：終局]
help-show-flip = 黑方在下
help-show-svg = 只把棋盤畫成 SVG，寫到標準輸出或新檔案

## qiku export

help-export = 匯出符合條件的對局

## qiku convert

help-convert = 不經資料庫，直接轉換檔案中的棋譜

## qiku players

help-players = 列出棋手及其姓名的各種寫法，或指明哪些名字是同一人
help-players-name = 只列出這個名字能找到的棋手
help-players-join = 指明兩個名字是同一人，此後以第一個為準
help-players-split = 復原合併，或指明某個名字不是另一人的簡稱或拼音
help-players-suggest = 列出可能是同一人的姓名，涉及棋局多的排在前面
help-players-accept = 合併這些序號的建議，如 1-20,23
help-players-reject = 不再提出這些序號的建議
help-players-import = 按 Scid 的姓名拼寫檔案合併別名
help-players-limit = 最多這麼多項
help-option-json = 每項輸出一行 JSON

## qiku copies

help-copies = 列出有重複棋譜的對局，或自行指定哪些算重複
help-copies-join = 指明兩份紀錄是同一局
help-copies-split = 指明這份紀錄不與任何紀錄重複
help-copies-conflicts = 只列出各份棋譜的棋手、日期或結果不一致的對局
help-copies-json = { help-search-json }

## qiku edit

help-edit = 更正標籤，不改動原檔案
help-edit-set = 把符合條件的紀錄的某個標籤改成此內容
help-edit-revert = 復原對符合條件的紀錄所做的全部修改
help-edit-undo = 復原最近一次 --set 或 --revert
help-edit-save = 把全部修改、刪除、合併、拆分和否決寫入新的文本檔案；- 表示標準輸出
help-edit-apply = 套用 --save 儲存的檔案
help-history = 列出做過的修改、刪除、合併和拆分
help-history-clear = 清空列表，使刪除不可復原並釋放其空間
help-history-all = 已復原和已清空的操作也一併列出
help-history-limit = { help-players-limit }
help-undo = 復原最近一項操作，或指定的一項
help-undo-id = 操作在 `qiku history` 中的編號
help-note = 列出、新增或刪除你對一局棋的筆記；不改動棋譜檔案
help-note-id = 棋譜的編號
help-note-ply = 筆記寫在主線的第幾著上；預設寫在開頭
help-note-variation = 從那裡接著走這些著法，成為一路變著
help-note-comment = 對最後一著的評註；留空即刪除
help-note-glyph = 這一著的評註符號：! ? !! ?? !? ?! 或編號；0 即刪除
help-note-delete = 刪除你在這一著上的筆記，或從這一著起的變著
help-note-merge = 併入這局棋另一份棋譜裡的評註、符號和變著
help-list = 檢視或修改對局和局面的清單
help-list-name = 清單名稱；不填則列出全部清單
help-list-add = 加入符合條件的對局；條件查到某一著時，加入那個局面
help-list-ply = 改為加入第幾著之後的局面
help-list-before = 加入查到的局面之前幾著的局面
help-list-limit = 最多加入幾項
help-list-sort = 按此順序加入
help-list-remove = 移出這些序號的項，如 2,5
help-list-move-item = 把第一個序號的項挪到第二個序號
help-list-rename = 把清單改成這個名字
help-list-delete = 刪除清單；棋譜保留
help-add = 錄入一局棋：存為資料庫旁邊的 PGN 檔案，並輸出其編號
help-add-file = 存有這局棋的檔案
help-add-moves = 這局棋的著法，任何記譜法均可
help-add-fen = 起始局面
help-add-set = 給它加上標籤，如 Red=李華
help-option-yes = 不再詢問

## qiku problems

help-problems = 列出未能讀取的內容及原因
help-problems-skipped = 改為列出因沒有棋譜而略過的檔案
help-problems-dismiss = 不再列出這些問題；棋譜保持原樣

## qiku stats

help-stats = 統計資料庫的內容
help-stats-json = 輸出 JSON，含每一年的局數

## qiku check

help-check = 檢查資料庫及其索引
help-check-repair = 先從原檔案重讀損毀的紀錄，並重建索引

## qiku remove

help-remove = 刪除符合條件的紀錄，刪除前會詢問

## qiku sql

help-sql = 執行唯讀的 SQL 查詢
help-sql-note = 檢視表：games、tags、moves。函式：positions(ID)、games_at(FEN)。
help-sql-query = 一條 SQL 陳述式
help-sql-json = 每列結果輸出一行 JSON

## qiku serve

help-serve = 在瀏覽器中走子查譜
help-serve-paths = 要入庫的檔案和資料夾；入庫期間網頁照常可用
help-serve-port = 本機的連接埠；0 表示任選一個空閒的
help-serve-open = 在瀏覽器中開啟網頁
help-serve-read-only = 不允許對資料庫做任何改動

## qiku completions

help-completions = 輸出 shell 的自動完成指令碼
help-completions-shell = 哪一種 shell

## qiku man

help-man = 輸出 man 手冊頁
