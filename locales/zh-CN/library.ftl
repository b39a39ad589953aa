### The page's views that add games and look after them.

## The frame

library-name = 整理棋库
library-to-search = 查棋谱
library-view-home = 添加棋谱
library-view-problems = 问题
library-view-players = 棋手
library-view-copies = 重复棋谱
library-view-files = 文件变动
library-view-remove = 删除
library-view-history = 修改记录
library-view-record = 更正棋谱
library-read-only = 棋库以只读方式打开，不能添加或修改。
library-activity = 进度与通知
library-close = 关闭
library-cancel = 取消
library-comma = 、

## Words for games

library-games = { $count } 局
library-records = { $count } 份
library-record = 棋谱 { $id }
library-file = 文件
library-moves = 着法
library-plies = { $count } 着
library-variation-plies = 变着 { $count } 着
library-comments = 注释 { $count } 条
library-mirrored = 左右镜像
library-red-wins =
    { $game ->
        [xiangqi] 红胜
       *[chess] 白胜
    }
library-result =
    { $winner ->
        [red] { library-red-wins }
        [draw] 和棋
        [black] 黑胜
       *[unknown] 不详
    }
library-tag =
    { $name ->
        [Red] 红方
        [White] 白方
        [Black] 黑方
        [Result] 结果
        [Date] 日期
        [Event] 赛事
        [Site] 地点
        [Round] 轮次
        [Title] 标题
        [RedTeam] 红方单位
        [BlackTeam] 黑方单位
        [RedElo] 红方等级分
        [WhiteElo] 白方等级分
        [BlackElo] 黑方等级分
        [Opening] 开局
        [Variation] 变例
        [Game] 棋种
        [ECCO] 开局编号（ECCO）
        [ECO] 开局编号（ECO）
        [Annotator] 评注者
       *[other] { $name }
    }
library-ply-first = 开局
library-ply-back = 后退
library-ply-forward = 前进
library-ply-last = 终局
library-read-game = 打开完整棋谱

## Adding games

library-welcome = 欢迎使用棋库。把手头的棋谱交给它，就能按局面、按棋手查找，还能生成对手报告。所有内容都只留在这台电脑上。
library-drop-here = 把文件、文件夹或压缩包拖到这里
library-let-go = 松开即可加入棋库
library-formats = 支持 PGN、XQF、CBR、CBL、东萍棋谱、纯文本、ChessBase 和 Scid 棋谱库（连同其全部文件）、Parquet，以及 zip、7z 等压缩包，简繁编码自动识别
library-choose-folder = 选择文件夹
library-choose-files = 选择文件
library-follow = 跟踪文件夹…
library-drop-terms = 拖入或选择的文件会复制一份存在棋库旁，每次最多 { $gigabytes } GiB、{ $files } 个文件。跟踪的文件夹不复制、不限大小，有了新棋谱会自动读入。
library-large-drop = 超过了每次 { $gigabytes } GiB、{ $files } 个文件的上限，没有加入任何棋谱。请改用“跟踪文件夹”。
library-no-files = 里面没有文件。
library-unreadable-drop = 浏览器读不了其中的某个文件，没有加入任何棋谱。请改用“跟踪文件夹”。
library-still-sending = 上一批文件还在传送，请等它完成后再添加。
library-not-sent = 已停止，这批文件都没有加入。
library-finding = 正在清点文件：{ $count } 个
library-sending = 正在复制文件：{ $done } / { $count }
library-looking = 正在查看文件…
library-reading = 正在读入：已有 { $count } 份新棋谱
library-waiting = 棋库正在进行别的修改，等它结束…
library-stop = 停止
library-stopped = 已停止读入
library-import-failed = 未能读完
library-stopped-hint = 已存入的棋谱都会保留。其余的在继续读入、再次添加或下次启动 qiku 时读入。
library-carry-on = 继续读入

## The summary

library-added = 从 { $files } 个文件加入了 { $games } 份棋谱
library-added-none = 没有新的棋谱
library-added-again = 已重新加入
library-encodings = 文字编码：{ $names }
library-summary-known = { $count } 个文件以前已经加入过
library-summary-restored = { $count } 份删除过的棋谱已经恢复
library-summary-kept-out = { $count } 份棋谱你删除过，没有再收入
library-summary-corrected = { $count } 份棋谱在文件里有了改动，已经更新
library-summary-moved = { $count } 个文件换了位置
library-summary-damaged = { $count } 份棋谱只读出了一部分
library-summary-rejected = { $count } 份棋谱无法收录
library-summary-problems = 共发现 { $count } 处问题
library-summary-skipped = { $count } 个文件里没有棋谱
library-summary-missing = { $count } 份棋谱在原文件里已经没有了，棋库仍然保留
library-summary-gone = { $count } 个文件已经不在了，其中的棋谱仍然保留
library-look = 查看
library-holds = 棋库现状
library-holds-detail = 共 { $records } 份棋谱，来自 { $files } 个文件；其中 { $copies } 份与别的棋谱重复，查询时只算一局。
library-tile-games = 局棋可供查询
library-tile-problems = 处问题
library-tile-suggestions = 对名字可能是同一人
library-tile-conflicts = 局棋的记载有出入
library-prepare = 生成对手报告
library-download = 下载全部{ $name }棋谱…

## Following a folder

library-followed = 跟踪的文件夹
library-follow-title = 跟踪文件夹
library-follow-hint = 文件夹（连同子文件夹）里新增或改动的棋谱会自动读入。棋库不会改动里面的文件。
library-follow-this = 跟踪此文件夹
library-unfollow = 不再跟踪
library-remove-its-games = 删除其中的棋谱…
library-path = 文件夹路径
library-open = 打开
library-place =
    { $kind ->
        [home] 个人文件夹
        [desktop] 桌面
        [documents] 文档
        [downloads] 下载
       *[drive] { $path }
    }
library-folder-holds = 这里有 { $folders } 个子文件夹、{ $files } 个文件

## Problems

library-problems-hint = 读棋谱时遇到的问题。点开一条，可以对照棋盘和文件原文。
library-no-problems = 没有问题
library-kind-all = 全部
library-kind-game = 已收录
library-kind-rejected = 未收录
library-kind-file = 文件有误
library-kind-copies = 结果不一
library-kind-skipped = 没有棋谱
library-advice-game = 能读出的部分已经收录。文件在跟踪的文件夹里，改好就会自动更新；否则请用原来的文件名添加改好的文件，它会取代这一份。
library-advice-rejected = 这份棋谱没有收录。改好文件后请再添加一次；跟踪的文件夹会自动更新。
library-advice-file = 这个文件全部或部分没有读出。如果是压缩包，请解压后再添加。
library-advice-copies = 同一局棋的几份棋谱结果不一。请并排比较，选定正确的结果。
library-advice-skipped = 这个文件里没有找到棋谱，已经跳过。
library-line = 第 { $line } 行
library-passage = 文件原文
library-no-passage = 文件已经不在或有了改动，无法显示原文。
library-compare = 并排比较
library-correct = 更正对局信息
library-accept = 就这样收下
library-dismiss = 忽略
library-dismiss-file = 忽略此文件的全部问题
library-dismiss-all = 全部忽略（{ $count }）
library-tab-rewritten = 改动过的对局
library-tab-gone = 不见了的文件
library-rewritten-hint = 这些对局在文件里被改动过。棋库显示的是现在的样子，原来的版本也还留着。
library-gone-hint = 棋库仍然留着它们的棋谱。如果文件只是挪了地方，从新位置再添加一次即可。
library-none-rewritten = 没有对局在文件里被改动过
library-none-gone = 没有文件丢失
library-version-old = 原来
library-version-new = 现在
library-plies-lost = 现在少了 { $count } 着

## Players

library-players-hint = 简繁体、拼音或带有单位的不同写法，已经自动算作同一位棋手。错别字等其他写法可以在这里合并。
library-tab-all = 全部棋手
library-tab-suggested = 合并建议
library-find-name = 查找棋手
library-name-hint = 姓名或拼音，输入开头即可
library-people = { $count } 位棋手
library-no-people = 没有找到这位棋手
library-their-games = 对局
library-report = 对手报告
library-join = 合并…
library-pick-other = 已选中“{ $name }”。请找到此人的另一个名字，再点它的“合并”。
library-which-name = “{ $one }”和“{ $other }”是同一人，保留哪个名字？
library-join-as = 合并为 { $name }
library-join-into = 把“{ $other }”并入“{ $person }”
library-not-one = 不是同一人
library-split = 分开
library-split-name = 分开：“{ $name }”是另一个人
library-suggestions-hint = 共 { $count } 对，把握大的在前
library-no-suggestions = 没有合并建议
library-no-suggestions-hint = 同一局棋的几份棋谱把同一方写成不同的名字时，这里才会有建议。
library-evidence = 有 { $count } 局棋，同一方在不同的棋谱里分别写成这两个名字。
library-evidence-alike = { library-evidence }两个名字也很相近。
library-names-alike = 两个姓名看起来是同一人的不同写法
library-see-example = 看一例
library-tick-all = 全选本页
library-join-ticked = 合并所选（{ $count }）

## Copies

library-copies-hint = 同一局棋的几份棋谱只算一局，下载时会汇总各份的变着和注释，不必删除。记载有出入时以多数为准，也可以由您选定。
library-only-conflicts = 只看有出入的
library-groups = { $count } 局棋有重复棋谱
library-disputes = { $count } 局棋的记载有出入
library-no-copies = 没有符合条件的重复棋谱
library-has-no-copies = 没有与它重复的棋谱。
library-copy-count = { $count } 份棋谱
library-disagree = 有出入
library-adopt = 以此为准
library-adopt-value = 以此为准：{ $value }
library-overrule = 处理
library-not-a-copy = 不是同一局
library-join-by-number = 指定两份棋谱是同一局
library-one-number = 棋谱编号
library-other-number = 另一份的编号
library-join-copies = 算作同一局

## Tags

library-save = 保存
library-revert = 恢复为文件里的写法
library-file-says = 文件里是“{ $written }”
library-new-tag = 新标签的名称
library-new-value = 新标签的内容
library-edit-hint = 更正只记在棋库里，不会改动原文件。

## Removing

library-remove-hint = 先填条件，核对预览，再删除。原文件不受影响，删错了可以在“修改记录”里撤销。
library-remove-this = 删除…
library-remove-file = 删除此文件的全部棋谱…
library-remove-folder = 删除所在文件夹的全部棋谱…
library-filter =
    { $name ->
        [player] 棋手
        [opponent] 对手
        [red] 先手方
        [black] 黑方
        [event] 赛事
        [site] 地点
        [source] 文件或文件夹的完整路径
        [id] 棋谱编号
        [min-plies] 最少着数
        [max-plies] 最多着数
        [min-elo] 最低等级分
        [from] 起始日期
        [to] 截止日期
        [result] 结果
        [opening] 开局
        [game] 棋种
        [fen] 局面
        [moves] 着法
        [pattern] 棋形
        [material] 子力
        [material-apart] 子力不限出现时机
        [sequence] 连续着法
        [comment] 注释
        [tag] 标签
        [mirror] 含左右镜像
        [variations] 含变着
        [either-colour] 含双方互换
        [intact] 排除残缺棋谱
        [missing] 原文件里已经没有
        [max-elo] 最高等级分
        [speed] 用时
        [mate] 以将死结束
        [theme] 杀法、棋形
        [list] 清单
        [near] 相近局面
        [mate-in] 几步杀
        [eval] 引擎评分
        [then] 随后走
        [within] 多久之内
        [not] 排除
       *[other] { $name }
    }
library-no-filter = 填写条件后，这里会列出将要删除的棋谱
library-no-match = 没有符合条件的棋谱
library-source-hint = 文件或文件夹须填完整路径，不能只填名称的一部分。
library-will-remove = 将删除 { $count } 份棋谱
library-games-in-records = 这是 { $count } 局棋的 { $records } 份棋谱
library-names = 符合的棋手：
library-spellings = { $first } 等 { $count } 种写法
library-some-people = { $first } 等 { $count } 位
library-from-files = 来自 { $count } 个文件
library-more-files = 另有 { $count } 个文件
library-remove-these = 删除这 { $count } 份棋谱

## History

library-history-hint = 全部修改，最近的在前。任何一项都可以撤销。
library-no-history = 还没有修改
library-undo = 撤销
library-undone = 已撤销：{ $what }
library-no-change = 没有改动。
library-after-reading = 正在读入棋谱，读完后立即执行。
library-clear = 清空修改记录…
library-clear-question = 清空后修改仍然有效，但不能再撤销；已删除的棋谱也不再占用空间。确定清空吗？
library-which =
    { $count ->
        [1] 编号 { $id } 的棋谱
       *[other] { " " }{ $count } 份棋谱
    }
library-how-many = { $count } 份棋谱
library-tag-set = { $name }改为“{ $value }”
library-did-edit = 更正了{ $which }：{ $tags }
library-did-revert = 取消了{ $which }的更正
library-did-remove = 删除了{ $which }
library-did-prune = 清理了文件里已经没有的{ $which }
library-did-restore = 恢复了{ $which }
library-did-join-players =
    { $count ->
        [1] 把“{ $other }”并入了“{ $person }”
       *[other] 合并了“{ $other }”与“{ $person }”等 { $count } 对名字
    }
library-did-reject-joins =
    { $count ->
        [1] 否决了合并“{ $other }”与“{ $person }”的建议
       *[other] 否决了“{ $other }”与“{ $person }”等 { $count } 条合并建议
    }
library-did-split-player = 把“{ $name }”分成了另一位棋手
library-did-join-copies = 把棋谱 { $one } 和 { $other } 算作了同一局
library-did-split-copy = 把棋谱 { $one } 单独算作了一局
library-did-dismiss = 忽略了 { $count } 处问题，出自 { $files }
library-done-to =
    { $what }（{ $game }{ $count ->
        [1] {""}
       *[other] {" 等"}
    }）
library-other-games = 还有 { $count } 份
