### What the server says when it refuses or fails. None of these names an option of the command line.

## Who may ask

serve-no-token = 这个棋库只对主人开放。请重新启动 qiku，或者打开 qiku 窗口里显示的完整网址（末尾带有 token）。
serve-other-host = qiku 只接受 127.0.0.1 和 localhost 这两个地址
serve-other-site = 其他网站可以链接到本页面，但不能调用它的接口
serve-other-origin = POST 请求须来自 qiku 自己的页面，或以 Bearer 方式带上 token
serve-read-only = 棋库以只读方式打开，不能修改

## Starting

serve-no-home = 找不到个人文件夹，无处保存 token；请设置环境变量 QIKU_TOKEN
serve-token-not-kept = 无法在 { $folder } 保存 token：{ $cause }；请设置环境变量 QIKU_TOKEN

## Limits

serve-long-address = 请求超过了 { $kilobytes } KiB
serve-long-body = 内容超过了 { $megabytes } MiB，请存成文件后加入棋库
serve-unwanted-body = 只有 POST 请求可以带正文
serve-large-drop = 一次最多传送 { $gigabytes } GiB、{ $files } 个文件，这次没有加入任何棋谱；请改用“跟踪文件夹”
serve-too-slow = 一分钟内没有查完，请缩小查找范围

## Parameters

serve-no-address = 没有 { $path } 这个地址
serve-no-parameter =
    没有这个参数；此地址{ $count ->
        [0] 不带参数
       *[other] 的参数有 { $known }
    }
serve-required = 必须填写
serve-out-of-range = “{ $text }”太小或太大
serve-unexpected = 不能是“{ $text }”，可以是 { $expected }
serve-not-a-placed-piece = “{ $word }”不是{ $game }的棋子和位置，应写成 Ke1 的形式
serve-bad-body = 正文应为 { $example } 这样的 JSON
serve-no-form = 文件没有完整传到，这次没有加入任何棋谱
serve-no-folder = 找不到文件夹 { $path }
serve-closed-folder = 没有权限读取文件夹 { $path }
serve-stale-preview = 预览之后棋库有了变动，因此没有执行；请核对新的预览

## What to do

serve-make-room = 已存入的棋谱完好，请腾出磁盘空间后再试
serve-try-again = 请稍后再试
serve-make-writable = 请把它复制到可以写入的文件夹
serve-other-encoding = 请改选 GB18030 或 UTF-8（什么字都有），或勾选“{ $option }”
serve-internal = qiku 内部出错，详情见它的窗口；已存入的棋谱不受影响
