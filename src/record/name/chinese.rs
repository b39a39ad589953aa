//! Chinese names, which xiangqi records often write with the player's team in front.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::latin::LatinName;
use super::pinyin;
use crate::record::fold::is_han;

/// Surnames, in simplified characters. 肖, 付, 闫, 余 and 范 are also how 萧, 傅, 阎, 馀 and 範 come out.
const SURNAMES: &str = "\
    王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈\
    姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤\
    常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴\
    霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚\
    岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑\
    迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位厉伊仝区郜海阚花权强帅屠豆朴盖练廉\
    禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄邸雍辜羊阿乌母裘亓修邰赫杭况那宿鲜\
    印逯隆茹诸战慕危玉萧傅阎洪赖欧丘郦宇刚才言鱼查茅忻束濮惠植象励笪贝过湛钮糜缑竺利锺臧咸蓬琚翦";

const DOUBLE_SURNAMES: [&str; 14] = [
    "欧阳", "司马", "司徒", "诸葛", "上官", "皇甫", "东方", "夏侯", "尉迟", "令狐", "慕容", "宇文",
    "长孙", "端木",
];

/// Provinces, cities, countries and trades that field teams.
const PLACES: &str = "\
    北京 天津 上海 重庆 河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南 \
    四川 贵州 云南 陕西 甘肃 青海 台湾 内蒙古 内蒙 广西 西藏 宁夏 新疆 香港 澳门 \
    广州 深圳 沈阳 成都 哈尔滨 厦门 大连 西安 武汉 杭州 南京 青岛 宁波 珠海 昆明 温州 扬州 绵阳 兰州 济南 \
    漳州 长春 镇江 盘锦 蚌埠 邯郸 中山 南海 福州 南昌 常熟 常州 苏州 无锡 郑州 长沙 太原 合肥 南宁 贵阳 \
    石家庄 唐山 徐州 南通 嘉兴 绍兴 金华 台州 佛山 东莞 惠州 汕头 湛江 江门 黄冈 黄石 宜昌 汉阳 汉口 鞍山 \
    抚顺 本溪 大庆 洛阳 开封 桂林 柳州 番禺 台北 高雄 浦东 普陀 闸北 静安 徐汇 黄浦 宋城 \
    乌鲁木齐 呼和浩特 西宁 拉萨 海口 包头 大同 临汾 晋中 保定 烟台 潍坊 淄博 枣庄 连云港 淮安 盐城 泰州 昆山 \
    芜湖 泉州 九江 襄阳 株洲 衡阳 玉溪 广安 卢湾 虹口 长宁 杨浦 \
    曼谷 马尼拉 雅加达 槟城 温哥华 多伦多 纽约 旧金山 义大利 汶莱 地质 船舶 航空 农体 \
    中国 中华 新加坡 马来西亚 西马 东马 越南 菲律宾 泰国 印尼 柬埔寨 缅甸 文莱 日本 韩国 美国 美东 美西 \
    加拿大 澳大利亚 澳洲 英国 法国 德国 荷兰 芬兰 意大利 俄罗斯 砂劳越 沙巴 \
    南方 北方 华东 华南 华北 东北 西北 西南 火车头 火车 煤矿 煤炭 开滦 农协 农民 邮电 解放军 轻工 前卫 林业 \
    林协 纺织 机电 机械 冶金 石化 石油 通讯 通信 物资 化工 外贸 大学生 银鹰";

/// The last characters of teams' and districts' names.
const TEAM_ENDINGS: [char; 8] = ['队', '院', '协', '省', '市', '县', '局', '部'];

/// The last words of clubs' and sponsors' names.
const TEAM_WORDS: [&str; 20] = [
    "药业", "移动", "商业", "生化", "棋牌", "象棋", "体育", "中心", "集团", "公司", "股份", "控股",
    "地产", "科技", "日报", "大学", "中学", "学校", "银行", "电力",
];

static SURNAME_SET: LazyLock<HashSet<char>> = LazyLock::new(|| SURNAMES.chars().collect());
static PLACE_SET: LazyLock<HashSet<&str>> = LazyLock::new(|| PLACES.split(' ').collect());

/// A folded Chinese spelling, and where the person's own name starts in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ChineseName {
    letters: String,
    start: usize,
}

/// Whether a folded word is a place or a team.
pub(crate) fn is_team(word: &str) -> bool {
    PLACE_SET.contains(word) || word.chars().count() > 2 && has_team_ending(word)
}

fn has_team_ending(word: &str) -> bool {
    word.ends_with(TEAM_ENDINGS) || TEAM_WORDS.iter().any(|last| word.ends_with(last))
}

fn surname_length(name: &str) -> usize {
    let double = DOUBLE_SURNAMES.iter().find(|surname| name.starts_with(**surname));
    let single = || name.chars().next().map_or(0, char::len_utf8);
    double.filter(|surname| name.len() > surname.len()).map_or_else(single, |surname| surname.len())
}

/// Whether some characters are a surname and a given name.
fn is_personal(name: &str) -> bool {
    let (surname, given) = name.split_at(surname_length(name));
    let is_surname =
        surname.chars().count() == 2 || surname.starts_with(|c| SURNAME_SET.contains(&c));
    is_surname
        && (1..=2).contains(&given.chars().count())
        && given.chars().all(is_han)
        && !is_team(name)
}

/// The end of some letters that is a person's name, if what stands straight before it is plainly a
/// team or a place. Anything else stays whole, since a handle such as 快乐在路上 may end in what looks
/// like a name.
fn after_team(letters: &str) -> &str {
    let starts = |text: &str| text.char_indices().map(|(at, _)| at).collect::<Vec<_>>();
    let mut rest = letters;
    while rest.chars().count() > 3 {
        let cuts = starts(rest);
        let leaves_a_name = &cuts[2..cuts.len() - 1];
        match leaves_a_name.iter().take(3).rfind(|&&at| PLACE_SET.contains(&rest[..at])) {
            Some(&at) => {
                rest = rest[at..]
                    .strip_prefix(TEAM_ENDINGS)
                    .filter(|name| is_personal(name))
                    .unwrap_or(&rest[at..])
            }
            None => break,
        }
    }
    let cuts = starts(rest);
    if cuts.len() <= 3 || is_personal(rest) {
        return rest;
    }
    // After a place may come a sponsor, as in 上海八建胡荣华. Two characters are too often a name by
    // chance for that to be enough.
    let is_plain_cut = |&at: &usize| {
        let (team, name) = rest.split_at(at);
        let follows_place = rest != letters && name.chars().count() > 2 && team.chars().count() > 1;
        let ends_in_place = starts(team).into_iter().any(|at| PLACE_SET.contains(&team[at..]));
        let is_club = team.chars().count() > 1 && has_team_ending(team);
        is_personal(name) && (is_club || follows_place || ends_in_place)
    };
    let mut endings =
        (2..=4).rev().filter_map(|length| Some(cuts[cuts.len().checked_sub(length)?]));
    &rest[endings.find(is_plain_cut).unwrap_or(0)..]
}

fn is_spelt_by(person: &str, latin: &LatinName) -> bool {
    let (surname, given) = person.split_at(surname_length(person));
    match latin.given() {
        "" => !given.is_empty() && pinyin::spells(latin.surname(), person),
        letters => {
            pinyin::spells(latin.surname(), surname)
                && pinyin::spells(&letters.replace(' ', ""), given)
        }
    }
}

impl ChineseName {
    pub fn new(folded: &str) -> ChineseName {
        let letters: String =
            folded.chars().filter(|&c| c.is_alphanumeric() || "+_".contains(c)).collect();
        // Spaces also pad short names, as in `謝  靖`, so a last word of one character is no name.
        let mut words =
            folded.rsplit(|c: char| c.is_whitespace() || c == ':').filter(|word| !word.is_empty());
        let last_word = words.next().filter(|word| word.chars().count() > 1);
        let own = last_word.filter(|word| letters.ends_with(word)).unwrap_or(&letters);
        let person = if own.chars().all(is_han) { after_team(own) } else { &letters };
        ChineseName { start: letters.len() - person.len(), letters }
    }

    /// The whole spelling, team included.
    pub fn letters(&self) -> &str {
        &self.letters
    }

    /// The name without its team.
    pub fn person(&self) -> &str {
        &self.letters[self.start..]
    }

    /// Whether it has the shape of one person's name.
    pub fn is_personal(&self) -> bool {
        is_personal(self.person())
    }

    /// The last two to four characters of a long run, if they have the shape of a name.
    pub fn personal_ending(&self) -> Option<ChineseName> {
        let starts = Vec::from_iter(self.person().char_indices().map(|(at, _)| self.start + at));
        // Four characters may be a whole Japanese or Vietnamese name.
        let lengths = (2..=4).rev().filter(|length| starts.len() > 4 && length + 1 < starts.len());
        let start = lengths
            .map(|length| starts[starts.len() - length])
            .find(|&at| is_personal(&self.letters[at..]))?;
        Some(ChineseName { letters: self.letters.clone(), start })
    }

    /// Whether it is only a place, and names no player.
    pub(super) fn is_place(&self) -> bool {
        PLACE_SET.contains(self.letters.as_str())
    }

    pub(super) fn surname_sound(&self) -> String {
        let surname = self.person()[..surname_length(self.person())].chars();
        surname.filter_map(|character| pinyin::readings(character).next()).collect()
    }

    pub(super) fn given_initials(&self) -> impl Iterator<Item = char> {
        let first = self.person()[surname_length(self.person())..].chars().take(1);
        first.flat_map(pinyin::readings).filter_map(|sound| sound.chars().next())
    }

    /// Whether another spelling may be this name with an unknown team in front, or may be the whole
    /// of this one, which a short field has cut off.
    pub(super) fn is_within(&self, long: &ChineseName) -> bool {
        let is_cut_off = self.start > 0 && long.person().starts_with(self.person());
        let front = long.letters.strip_suffix(self.person()).filter(|_| !long.is_personal());
        self.is_personal() && (is_cut_off || front.is_some_and(|team| team.chars().count() > 1))
    }

    /// Whether a Latin name is this one in pinyin.
    pub fn is_spelt_by(&self, latin: &LatinName) -> bool {
        is_spelt_by(self.person(), latin)
    }

    /// Whether one word of pinyin is the surname, or a given name of two characters.
    pub(super) fn has_part_spelt(&self, word: &str) -> bool {
        let (surname, given) = self.person().split_at(surname_length(self.person()));
        pinyin::spells(word, surname) || given.chars().count() > 1 && pinyin::spells(word, given)
    }
}
