"""Says in one line what differs between two maps of the same size."""

import sys
from pathlib import Path

from map_reader import differences, read_map

old, new = (read_map(Path(path)) for path in sys.argv[1:])
changed = [uid for uid, entity in old.entities.items()
           if new.entities.get(uid) != entity]
rise = max(now - before for before, now in zip(old.heights, new.heights))
print(f"{' and '.join(differences(old, new))}: {rise} steps higher, "
      f"{len(changed)} changed, {len(new.entities) - len(old.entities)} added")
