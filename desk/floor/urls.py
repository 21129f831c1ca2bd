from django.urls import path

from desk.floor.api import codes_and_links as codes_api
from desk.floor.api import floor as floor_api
from desk.floor.pages import codes_and_links, floor, game_players, games, grid
from desk.prefixes import API, DESK

urlpatterns = [
    path(DESK + "games/<int:game_id>/", games.game, name="desk_game"),
    path(DESK + "games/<int:game_id>/hands/<int:number>/", games.hand, name="desk_hand"),
    path(DESK + "games/<int:game_id>/players/", game_players.players, name="desk_game_players"),
    path(DESK + "rounds/<int:number>/grid/", grid.grid, name="desk_grid"),
    path(DESK + "rounds/<int:number>/grid/<int:game_id>/", grid.row, name="desk_grid_row"),
    path(DESK + "floor/", floor.floor, name="desk_floor"),
    path(DESK + "floor/alerts/", floor.alert_count, name="desk_alert_count"),
    path(DESK + "floor/alerts/<int:alert_id>/", floor.alert, name="desk_alert"),
    path(DESK + "floor/confirm/", floor.confirm, name="desk_confirm"),
    path(DESK + "floor/clock/<int:number>/", floor.clock, name="desk_clock"),
    path(DESK + "floor/restored/", floor.restore_read, name="desk_restore_read"),
    path(DESK + "floor/backup/", floor.back_up_again, name="desk_back_up_again"),
    path(DESK + "floor/tables/", codes_and_links.tables, name="desk_tables"),
    path(DESK + "floor/tables/<int:number>/", codes_and_links.table, name="desk_table"),
    path(DESK + "floor/links/<int:team_id>/", codes_and_links.link, name="desk_link"),
    path("api/v1/games/<int:game_id>/versions/", floor_api.VersionsView.as_view(), name="api_versions"),
    path(API + "rounds/<int:number>/floor/", floor_api.FloorView.as_view(), name="api_floor"),
    path(API + "rounds/<int:number>/clocks/", floor_api.ClocksView.as_view(), name="api_clocks"),
    path(API + "alerts/", floor_api.AlertsView.as_view(), name="api_alerts"),
    path(API + "alerts/<int:alert_id>/settle/", floor_api.SettleView.as_view(), name="api_settle"),
    path(API + "confirm/", floor_api.ConfirmAllView.as_view(), name="api_confirm_all"),
    path(API + "tables/", codes_api.TablesView.as_view(), name="api_tables"),
    path(API + "tables/lay/", codes_api.LayTablesView.as_view(), name="api_lay_tables"),
    path(API + "tables/<int:number>/code/", codes_api.TableCodeView.as_view(), name="api_table_code"),
    path(API + "team-links/", codes_api.LinksView.as_view(), name="api_links"),
    path(API + "teams/<int:team_id>/link/", codes_api.LinkView.as_view(), name="api_link"),
    path(API + "referees/", codes_api.RefereesView.as_view(), name="api_referees"),
    path(API + "referees/<int:user_id>/", codes_api.RefereeView.as_view(), name="api_referee"),
]
