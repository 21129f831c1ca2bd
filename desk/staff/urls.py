from django.urls import path

from desk.prefixes import API, DESK
from desk.staff import api, pages

urlpatterns = [
    path("join/<str:key>/", pages.join, name="join"),
    path(DESK + "settings/people/", pages.staff, name="desk_staff"),
    path(API + "people/", api.PeopleView.as_view(), name="api_people"),
    path(API + "people/<int:user_id>/", api.PersonView.as_view(), name="api_person"),
    path(API + "invitations/", api.InvitationsView.as_view(), name="api_invitations"),
    path(API + "invitations/<int:invitation_id>/", api.InvitationView.as_view(), name="api_invitation"),
    path("api/v1/join/<str:key>/", api.JoinView.as_view(), name="api_join"),
]
