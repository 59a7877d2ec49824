<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-app_6_0.xsd"
         version="6.0">
  <context-param>
    <param-name>cupo.store</param-name>
    <param-value>jcache</param-value>
  </context-param>
  <!-- The example's documents are lost at a restart, so the responses that it has kept must be too. -->
  <context-param>
    <param-name>cupo.store.dir</param-name>
    <param-value>none</param-value>
  </context-param>
  <context-param>
    <param-name>cupo.namespace</param-name>
    <param-value>emissions</param-value>
  </context-param>
  <context-param>
    <param-name>cupo.headers</param-name>
    <param-value>ratelimit</param-value>
  </context-param>
  <context-param>
    <param-name>cupo.errors</param-name>
    <param-value>spanish</param-value>
  </context-param>
  <context-param>
    <param-name>cupo.resolver</param-name>
    <param-value>dev.cupo.examples.emissions.Tokens</param-value>
  </context-param>
  <context-param>
    <param-name>cupo.facts</param-name>
    <param-value>credential, token, company</param-value>
  </context-param>

  <!-- These limits go by path, because an annotation never sees a 404, a 406 or a 415. -->
  <context-param>
    <param-name>cupo.properties</param-name>
    <param-value>
      cupo.limit.general.paths           = /v1/*
      cupo.limit.general.except          = /v1/catalogos/*, /v1/openapi.json
      cupo.limit.general.when.credential = valid
      cupo.limit.general.key             = token
      cupo.limit.general.rate            = 60/minute
      cupo.limit.general.window          = anchored
      cupo.limit.general.message         = Este token agotó sus {quota} solicitudes {period}. Reintenta en {wait}.

      cupo.limit.emissions.like    = general
      cupo.limit.emissions.paths   = POST /v1/facturas, POST /v1/notas-credito, POST /v1/retenciones, \
                                     POST /v1/comprobantes/{id}/reprocesar
      cupo.limit.emissions.rate    = 20/minute
      cupo.limit.emissions.message = Este token agotó sus {quota} emisiones {period}. Reintenta en {wait}.

      cupo.limit.company-emissions.like    = emissions
      cupo.limit.company-emissions.key     = company
      cupo.limit.company-emissions.rate    = 40/minute
      cupo.limit.company-emissions.message = Esta empresa agotó sus {quota} emisiones {period}. Reintenta en {wait}.

      cupo.limit.public.paths   = /v1/catalogos/*, /v1/openapi.json
      cupo.limit.public.rate    = 60/minute
      cupo.limit.public.window  = anchored
      cupo.limit.public.message = Esta dirección IP agotó sus {quota} solicitudes públicas {period}. Reintenta en {wait}.

      cupo.limit.no-token.like            = general
      cupo.limit.no-token.when.credential = missing, in-url
      cupo.limit.no-token.key             = ip
      cupo.limit.no-token.advertise       = refusal
      cupo.limit.no-token.message         = Esta dirección IP agotó sus {quota} solicitudes sin token {period}. \
                                            Reintenta en {wait}.

      cupo.limit.invalid-token.like            = no-token
      cupo.limit.invalid-token.when.credential = invalid
      cupo.limit.invalid-token.rate            = 20/5m
      cupo.limit.invalid-token.message         = Esta dirección IP agotó sus {quota} intentos con un token inválido \
                                                 {period}. Reintenta en {wait}.

      # One company's raise. It reaches each of its tokens, because their company is a fact of every request.
      cupo.limit.general.quota.company.0990000002001           = 180
      cupo.limit.emissions.quota.company.0990000002001         = 60
      cupo.limit.company-emissions.quota.company.0990000002001 = 120
      cupo.limit.mail.quota.company.0990000002001              = 30
      cupo.limit.ruc.quota.company.0990000002001               = 60

      cupo.size.all.paths = /v1/*
      cupo.size.all.body  = 256KB

      cupo.size.documents.paths                              = POST /v1/facturas, POST /v1/notas-credito, POST /v1/retenciones
      cupo.size.documents.array./items                       = 200
      cupo.size.documents.array./items/*/detallesAdicionales = 3
      cupo.size.documents.array./infoAdicional               = 14
      cupo.size.documents.array./pagos                       = 10
      cupo.size.documents.array./lineas                      = 20

      cupo.size.pages.paths           = GET /v1/comprobantes
      cupo.size.pages.query.porPagina = 100

      cupo.idempotency.emissions.paths = POST /v1/facturas, POST /v1/notas-credito, POST /v1/retenciones, \
                                         POST /v1/comprobantes/{id}/reprocesar
      cupo.idempotency.emissions.scope = company
    </param-value>
  </context-param>
</web-app>
