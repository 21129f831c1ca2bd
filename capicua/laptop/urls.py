from django.urls import path

from capicua.laptop.pages import computer, restore

urlpatterns = [
    path("laptop/", computer.computer, name="laptop"),
    path("laptop/restore/", restore.choose, name="laptop_restore"),
    path("laptop/restore/<slug:name>/", restore.confirm, name="laptop_confirm_restore"),
    path("laptop/restored/<slug:name>/", restore.restored, name="laptop_restored"),
    path("setup/<str:key>/restore/", restore.choose, name="setup_restore"),
    path("setup/<str:key>/restore/<slug:name>/", restore.confirm, name="setup_confirm_restore"),
]
