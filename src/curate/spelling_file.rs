//! Takes the aliases of players from a spelling file of Scid's, such as `spelling.ssp`.

use foldhash::HashMap;

use crate::error::Result;
use crate::progress::Observer;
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

impl Database {
    /// Joins the names that a spelling file lists as one player, where the records have one of the
    /// wrong ones. An alias that it gives to two players is left alone. Says how many were joined.
    pub fn import_spellings(&self, text: &str, observer: &dyn Observer) -> Result<u64> {
        let key = |spelling: &str| Name::new(spelling).key().to_owned();
        let people = self.people()?;
        let spellings = people.list(None).into_iter().flat_map(|player| &player.spellings);
        let mut owners: HashMap<String, Vec<[&str; 2]>> =
            spellings.map(|spelling| (key(spelling), Vec::new())).collect();
        for names in players(text) {
            for &alias in &names {
                if let Some(owners) = owners
                    .get_mut(&key(alias))
                    .filter(|owners| owners.iter().all(|[owner, _]| *owner != names[0]))
                {
                    owners.push([names[0], alias]);
                }
            }
        }
        let mut pairs: Vec<[&str; 2]> =
            owners.into_values().filter(|owners| owners.len() == 1).flatten().collect();
        pairs.retain(|[person, alias]| key(person) != key(alias));
        pairs.sort_unstable();
        self.join_spellings(pairs.iter().map(|pair| pair.map(str::to_owned)).collect(), observer)
    }
}
