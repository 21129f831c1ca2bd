from django import template

from common.lan_command import lan_command, program
from common.network import former_address, is_open_to_lan, is_reachable, shareable_url
from common.qr_codes import qr_svg

register = template.Library()
for tag in former_address, is_open_to_lan, is_reachable, lan_command, program, qr_svg, shareable_url:
    register.simple_tag(tag)
