from django import template

from common.network import former_address, is_reachable, shareable_url
from common.qr_codes import qr_svg

register = template.Library()
for tag in former_address, is_reachable, qr_svg, shareable_url:
    register.simple_tag(tag)
