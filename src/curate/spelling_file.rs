//! Takes the aliases of players from a spelling file of Scid's, such as `spelling.ssp`.

use foldhash::HashMap;

use crate::error::Result;
use crate::progress::Observer;
use crate::query::Player;
use crate::record::name::Name;
use crate::store::Database;

/// Each player of the file, as the right name and then the wrong ones.
fn players(text: &str) -> Vec<Vec<&str>> {
    let mut players: Vec<Vec<&str>> = Vec::new();
    let mut is_in_players = false;
    for line in text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()) {
        if let Some(section) = line.strip_prefix('@') {
            is_in_players = section.starts_with("PLAYER");
        } else if !is_in_players || line.is_empty() || line.starts_with(['%', '>']) {
            continue;
        } else if let (Some(alias), Some(names)) = (line.strip_prefix('='), players.last_mut()) {
            names.push(alias.trim());
        } else {
            players.push(vec![line]);
        }
    }
    players
}

/// The file's players by the key of each of their names. A name that two of them have, or that
/// may be short for the right name of another, is left out: `Evans, Larry` names neither Larry Evans.
fn owners<'a>(players: &[Vec<&'a str>]) -> HashMap<String, Option<&'a str>> {
    let mut by_surname: HashMap<u32, Vec<(&str, Name)>> = HashMap::default();
    for (right, name) in players.iter().map(|names| (names[0], Name::new(names[0]))) {
        by_surname.entry(name.surname_hash()).or_default().push((right, name));
    }
    let mut owners = HashMap::default();
    for names in players {
        for (at, name) in names.iter().map(|name| Name::new(name)).enumerate() {
            let mut namesakes = by_surname.get(&name.surname_hash()).into_iter().flatten();
            let fits_another = at > 0
                && namesakes.any(|(right, other)| *right != names[0] && name.is_form_of(other));
            let owner = owners.entry(name.key().to_owned()).or_insert(Some(names[0]));
            *owner = owner.filter(|&owner| owner == names[0] && !fits_another);
        }
    }
    owners
}

impl Database {
    /// Gives each person the right name that a spelling file has for theirs, which joins those whom it
    /// lists as one player. Says how many names were changed.
    ///
    /// Only a person's own name counts. A short form among their spellings may be listed for somebody else.
    pub fn import_spellings(&self, text: &str, observer: &dyn Observer) -> Result<u64> {
        let key = |spelling: &str| Name::new(spelling).key().to_owned();
        let (owners, people) =
            (owners(&players(text)), Vec::from_iter(self.people()?.list(None).iter()));
        let owner_of = |player: &Player| owners.get(&key(&player.name)).copied().flatten();
        let mut holders: HashMap<String, Vec<&Player>> = HashMap::default();
        for player in &people {
            player
                .spellings
                .iter()
                .for_each(|spelling| holders.entry(key(spelling)).or_default().push(player));
        }
        let mut pairs = Vec::new();
        for player in &people {
            let Some(right) = owner_of(player).filter(|right| key(right) != key(&player.name))
            else {
                continue;
            };
            // The right name may here be a short form that stands for somebody else.
            let is_same = |holder: &&Player| {
                (*holder == player || owner_of(holder) == Some(right))
                    && holder.fide_id.zip(player.fide_id).is_none_or(|(one, other)| one == other)
            };
            if holders.get(&key(right)).into_iter().flatten().all(is_same) {
                pairs.push([right.to_owned(), player.name.clone()]);
            }
        }
        pairs.sort_unstable();
        self.join_spellings(pairs, observer)
    }
}
