### The browser page.

page-game =
    { $game ->
        [xiangqi] 象棋
       *[chess] 国际象棋
    }
page-red =
    { $game ->
        [xiangqi] 红方
       *[chess] 白方
    }
page-notation-name =
    { $name ->
        [chinese] 中文简体
        [chinese-traditional] 中文繁體
        [wxf] WXF
        [vietnamese] Tiếng Việt
        [san] SAN
        [lan] LAN
        [figurine] 棋子符号
        [iccs] ICCS
        [uci] UCI
       *[other] { $name }
    }
page-black = 黑方
page-language = 语言
page-theme = 浅色或深色
page-notation = 记谱法

## The board

page-board = 棋盘
page-first = 开局（Home）
page-back = 后退（←）
page-forward = 前进（→）
page-last = 终局（End）
page-flip = 翻转棋盘（F）
page-reset = 重新开始
page-paste = 粘贴 FEN 或任意记谱法的着法
page-go = 载入
page-moves = 着法
page-no-line = 在棋盘上走子，或从下表选择着法。
page-copy-fen = 复制 FEN
page-impossible = 此局面不合规则，无法走子

## The explorer

page-move = 着法
page-game-count = 局数
page-draw = 和棋
page-total = 合计
page-no-result = 结果不详
page-no-moves = 没有对局从这里继续
page-no-moves-hint = 请退回一步，或放宽筛选条件。

## Setting up

page-set-up = 摆棋
page-set-up-hint = 先选棋子，再点棋盘。拖动可移动棋子，拖出棋盘即移除。
page-erase = 移除棋子
page-clear-board = 清空棋盘
page-usual-start = 初始局面
page-as-pattern = 按棋形
page-pattern-hint = 列表显示这些棋子在这些位置上的对局，其余棋子不限。
page-exactly = 按完整局面
page-turn = 轮到
page-search-exactly = 搜索此局面

## The list of games

page-counted = { $count } 局
page-length = { $count } 着
page-with-copies = 其中重复棋谱 { $count } 份
page-names-matched = 匹配的棋手：{ $names }
page-sort = 排序
page-sort-newest = 最新在前
page-sort-oldest = 最早在前
page-sort-highest = 等级分最高
page-sort-lowest = 等级分最低
page-sort-longest = 着数最多
page-sort-shortest = 着数最少
page-sort-first = 最先入库
page-sort-last = 最后入库
page-previous-page = 上一页
page-next-page = 下一页
page-no-games = 没有符合条件的对局
page-empty-library = 棋库中没有这种棋的对局
page-empty-library-hint = 可用此命令添加：qiku index 文件夹
page-damaged = 残缺

## One game

page-close-game = 关闭对局（Esc）
page-explore-here = 从此局面查询
page-details = 详情
page-source = 文件

## Filters

page-filters = 筛选
page-more-filters = 更多条件
page-clear-filters = 清除筛选
page-any = 不限
page-wins = { $side }胜
page-filter-player = 棋手
page-filter-colour = 执子
page-filter-opponent = 对手
page-filter-event = 赛事
page-filter-from = 起始年份
page-filter-to = 截止年份
page-filter-result = 结果
page-filter-mirror = 含左右镜像
page-filter-copies = 计入重复棋谱
page-filter-site = 地点
page-filter-opening = 开局编号
page-filter-min-elo = 最低等级分
page-filter-min-plies = 最少着数
page-filter-max-plies = 最多着数
page-filter-material = 子力
page-filter-sequence = 连续着法
page-filter-comment = 注释
page-filter-tag = 标签
page-filter-source = 文件
page-filter-variations = 含变着
page-filter-either-colour = 含双方互换
page-filter-intact = 排除残缺棋谱

## Downloads

page-download = 下载
page-format = 格式
page-usual = 默认
page-encoding = 编码
page-position-rows = 每着一行（JSONL、CSV、Parquet）
page-no-comments = 不含注释
page-no-variations = 不含变着
page-lossy = 编码中没有的字写作 ?
page-close = 关闭
page-preparing = 正在生成文件…
page-saved = 已保存：{ $name }
page-loss = { $what }（{ $games } 局，首见于 #{ $first }）
page-more-losses = 另有 { $count } 项
page-book-positions = 开局库收录 { $count } 个局面
page-book-unwritable = 有 { $count } 个局面无法存入 OBK

## Failures

page-failed = 未能完成
page-unreachable = 服务器没有响应。qiku serve 是否仍在运行？

## Pasting

page-paste-nothing = 这段文字里没有着法或局面
page-paste-gap = 这些着法从 { $number } 开始，但棋盘上还没走到那里
