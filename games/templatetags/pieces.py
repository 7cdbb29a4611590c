from django import template

from games.live import jinja

register = template.Library()
register.simple_tag(jinja.render, name="piece")
