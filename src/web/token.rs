//! The access token, which keeps the computer's other users out, and the cookie and the page's key
//! that are derived from it.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use crate::{Message, message};
use constant_time_eq::constant_time_eq;
use sha2::{Digest, Sha256};

/// As long as browsers keep a cookie.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub struct AccessToken {
    secret: String,
    /// Names this server among all that share the secret: its port, and whether it may write.
    server: String,
    /// Is accepted once in place of the secret.
    one_time_secret: Mutex<Option<String>>,
}

impl AccessToken {
    /// `$QIKU_TOKEN`, or else this user's own, which is made the first time.
    pub fn load(port: u16, read_only: bool) -> Result<AccessToken, Message> {
        let given = env::var("QIKU_TOKEN").unwrap_or_default().trim().to_owned();
        let secret = if given.is_empty() {
            let folder = dirs::data_local_dir().ok_or(message!("serve-no-home"))?.join("qiku");
            read_or_create(&folder)
                .map_err(|cause| message!("serve-token-not-kept", folder, cause))?
        } else {
            given
        };
        let server = format!("{port} {}", if read_only { "read-only" } else { "writable" });
        Ok(AccessToken { secret, server, one_time_secret: Mutex::default() })
    }

    pub fn secret(&self) -> &str {
        &self.secret
    }

    /// A secret that works once. The browser is started with this and not with the token, because
    /// other users can read a process's command line.
    pub fn issue_one_time_secret(&self) -> io::Result<String> {
        let mut one_time_secret =
            self.one_time_secret.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(one_time_secret.insert(random()?).clone())
    }

    pub fn is(&self, offered: &str) -> bool {
        are_equal(offered, &self.secret)
    }

    /// Whether the token or the one-time secret is offered. The latter then stops working.
    pub fn accept(&self, offered: &str) -> bool {
        let mut one_time_secret =
            self.one_time_secret.lock().unwrap_or_else(PoisonError::into_inner);
        self.is(offered)
            || one_time_secret
                .take_if(|one_time_secret| are_equal(offered, one_time_secret))
                .is_some()
    }

    /// A secret for one purpose, which neither reveals the token nor opens another server.
    fn derive(&self, purpose: &str) -> String {
        hex::encode(Sha256::digest(format!("{purpose} {} {}", self.server, self.secret)))
    }

    /// What the page sends with each request, beside the cookie. A browser gives its cookies to
    /// every port of the computer, whoever listens there, but keeps this for the page's own origin.
    pub fn page_key(&self) -> String {
        self.derive("key")
    }

    pub fn is_page_key(&self, offered: &str) -> bool {
        are_equal(offered, &self.page_key())
    }

    /// `name=value`. The name has the port that the browser sees, which through a tunnel is not
    /// the server's, so that the cookies of several servers do not replace each other.
    fn cookie(&self, port: u16) -> String {
        format!("qiku-{port}={}", self.derive("cookie"))
    }

    /// The value of `Set-Cookie`. With `Lax`, and not `Strict`, a link from elsewhere still opens.
    pub fn set_cookie(&self, port: u16) -> String {
        format!("{}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax", self.cookie(port))
    }

    pub fn is_among(&self, cookies: &str, port: u16) -> bool {
        let own = self.cookie(port);
        cookies.split(';').any(|cookie| are_equal(cookie.trim(), &own))
    }
}

/// Compares hashes in constant time, so that timing reveals neither the secret nor its length.
fn are_equal(offered: &str, secret: &str) -> bool {
    constant_time_eq(&Sha256::digest(offered), &Sha256::digest(secret))
}

fn random() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)?;
    Ok(hex::encode(bytes))
}

fn read_or_create(folder: &Path) -> io::Result<String> {
    let path = folder.join("token");
    if !path.exists() {
        fs::create_dir_all(folder)?;
        // Only its owner can read a temporary file, and it appears under its name whole.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(random()?.as_bytes())?;
        file.as_file().sync_all()?;
        match file.persist_noclobber(&path) {
            Err(refused) if refused.error.kind() != ErrorKind::AlreadyExists => {
                return Err(refused.error);
            }
            // Of two servers that start together, the second takes the first one's.
            _ => (),
        }
    }
    match fs::read_to_string(&path)?.trim() {
        "" => fs::remove_file(&path).and_then(|()| read_or_create(folder)),
        secret => Ok(secret.to_owned()),
    }
}
