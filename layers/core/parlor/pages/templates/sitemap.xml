<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{{ origin }}/</loc></url>
{% for game_id in games %}
<url><loc>{{ origin }}/games/{{ game_id }}</loc></url>
{% endfor %}
</urlset>
