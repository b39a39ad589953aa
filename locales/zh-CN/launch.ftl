launch-serving =
    qiku 已在浏览器中打开，地址是 { $address }
    棋谱保存在 { $path }
    关闭本窗口即可退出。
launch-no-home = 找不到用户目录，无处存放数据库
launch-no-browser = 无法启动浏览器；请在浏览器中打开 { $address }
launch-press-enter = 按回车键关闭本窗口。
