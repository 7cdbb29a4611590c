from django import template

from games.play import rematches

register = template.Library()

register.simple_tag(rematches.offered_to, name="rematches_offered_to")
