from plainlang.models.matches import AuthoredMatch
from plainlang.models.setup import Setup
from plainlang.models.table import Event, Notepad
