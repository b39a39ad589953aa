//! The lists that the actions add up to.

use foldhash::HashSet;

use super::{Action, Digest, Target};
use crate::record::{GameId, GameLine, fold};

/// The names of the actions about lists, as they are stored.
pub(crate) const KINDS: [&str; 5] =
    ["add-to-list", "remove-from-list", "move-in-list", "rename-list", "delete-list"];

/// An item of a list, whose game may be removed or not yet stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LoggedItem {
    pub record: Option<GameId>,
    /// Tells apart the games that are not stored.
    digest: Option<Digest>,
    pub position: Option<GameLine>,
}

pub(crate) struct LoggedList {
    pub name: String,
    pub items: Vec<LoggedItem>,
}

impl From<Target> for LoggedItem {
    fn from(Target { record, mention, .. }: Target) -> LoggedItem {
        let mention = mention.unwrap_or_default();
        LoggedItem {
            record,
            digest: mention.digest.filter(|_| record.is_none()),
            position: mention.position,
        }
    }
}

/// Whether two names are of one list. Letter case, width and the Chinese script do not matter.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    fold(one.trim()) == fold(other.trim())
}

impl LoggedList {
    /// Adds those of some items that it lacks.
    fn extend(&mut self, items: Vec<LoggedItem>) {
        let mut known: HashSet<LoggedItem> = self.items.iter().cloned().collect();
        self.items.extend(items.into_iter().filter(|item| known.insert(item.clone())));
    }
}

/// The list of this name. A new one is added if there is none.
fn named<'a>(lists: &'a mut Vec<LoggedList>, name: &str) -> &'a mut LoggedList {
    let place = lists.iter().position(|list| is_same_name(&list.name, name)).unwrap_or_else(|| {
        lists.push(LoggedList { name: name.to_owned(), items: Vec::new() });
        lists.len() - 1
    });
    &mut lists[place]
}

/// The lists, the oldest first, from the actions in force with their targets. An action about a list
/// or an item that is not there does nothing, as when the action that added it has been undone.
pub(crate) fn lists(actions: Vec<(Action, Vec<Target>)>) -> Vec<LoggedList> {
    let mut lists: Vec<LoggedList> = Vec::new();
    for (action, targets) in actions {
        let items = Vec::from_iter(targets.into_iter().map(LoggedItem::from));
        let place_of = |name: &str| lists.iter().position(|list| is_same_name(&list.name, name));
        match &action {
            Action::AddToList { list, .. } => named(&mut lists, list).extend(items),
            Action::RemoveFromList { list, .. } if let Some(place) = place_of(list) => {
                lists[place].items.retain(|item| !items.contains(item));
            }
            Action::MoveInList { list, to, .. } if let Some(place) = place_of(list) => {
                let all = &mut lists[place].items;
                let moved = Vec::from_iter(all.extract_if(.., |item| items.contains(item)));
                let to = all.len().min(*to as usize);
                all.splice(to..to, moved);
            }
            Action::RenameList { list, to } if let Some(place) = place_of(list) => {
                if place_of(to).is_none_or(|other| other == place) {
                    lists[place].name = to.clone();
                } else {
                    let items = lists.remove(place).items;
                    named(&mut lists, to).extend(items);
                }
            }
            Action::DeleteList { list } if let Some(place) = place_of(list) => {
                _ = lists.remove(place)
            }
            _ => (),
        }
    }
    lists
}
