//! Reads each member of an archive as a stream of its own, and then the bases among them.

use std::io::{self, Read};
use std::path::Path;

use super::archives::{ArchiveFault, Visitor};
use super::packing::Packing;
use super::{Halt, Nesting, Unpacker, read_head};
use crate::format;
use crate::format::base::{PartName, PartRole};
use crate::record::Reached;
use crate::source::bases::{HeldMembers, is_part};
use crate::source::streams::{CopyError, Failed, Unpacked};

pub(super) struct Members<'a, 'input> {
    unpacker: &'a mut Unpacker<'input>,
    archive: Nesting<'a>,
    held: HeldMembers,
}

impl<'a, 'input> Members<'a, 'input> {
    pub fn new(unpacker: &'a mut Unpacker<'input>, archive: Nesting<'a>) -> Members<'a, 'input> {
        Members { unpacker, archive, held: HeldMembers::new() }
    }

    /// Reads the members that were held back.
    pub fn finish(mut self) -> Result<(), Halt> {
        let (bases, others) = self.held.sort();
        for mut base in bases {
            let path = base.path().to_owned();
            self.unpacker.base(self.archive.around(&path), base.format(), &mut base)?;
        }
        for member in others {
            let inside = self.archive.around(&member.path);
            let read = self.held.read(&member, |content| self.unpacker.stream(inside, content));
            read.map_err(Halt::Unreadable)??;
        }
        Ok(())
    }

    /// Holds back a member that is named like a part of a base, unless its bytes show otherwise.
    fn hold_part(
        &mut self,
        path: &str,
        name: PartName,
        content: &mut dyn Read,
    ) -> Result<(), Halt> {
        let (inside, (head, failure)) = (self.archive.around(path), read_head(content));
        let is_archive = name.role == PartRole::Index && Packing::of(&head).is_some();
        let is_held = is_part(name, &head) && !is_archive;
        let mut whole = head.chain(Failed(failure)).chain(content);
        if !is_held {
            return self.unpacker.stream(inside, &mut whole);
        }
        match self.held.add(path, &mut whole) {
            Ok(()) => Ok(()),
            Err(CopyError::Read(error)) => {
                self.unpacker.report_break(inside, Reached::Start, error)
            }
            Err(CopyError::Write(error)) => Err(Halt::no_temporary_file(error)),
        }
    }
}

impl Visitor for Members<'_, '_> {
    type Error = Halt;

    fn member(
        &mut self,
        name: &[u8],
        content: Result<&mut dyn Read, ArchiveFault>,
    ) -> Result<(), Halt> {
        let name = format::sniff_name(name);
        let path = match self.archive.member {
            Some(outer) => format!("{outer}/{name}"),
            None => name.into_owned(),
        };
        let mut content = match content {
            Ok(content) => Unpacked(content, self.unpacker.meter),
            Err(fault) => return self.unpacker.report_fault(self.archive.around(&path), fault),
        };
        match PartName::of(Path::new(&path)) {
            Some(name) => self.hold_part(&path, name, &mut content),
            None => self.unpacker.stream(self.archive.around(&path), &mut content),
        }
    }

    fn pass_over(&mut self, content: &mut dyn Read) -> io::Result<()> {
        io::copy(&mut Unpacked(content, self.unpacker.meter), &mut io::sink()).map(drop)
    }
}
