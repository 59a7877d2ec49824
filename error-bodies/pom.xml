<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cupo</groupId>
    <artifactId>cupo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cupo-error-bodies</artifactId>
  <description>The bodies of refusals, in English and Spanish</description>

  <properties>
    <module.name>dev.cupo.errors</module.name>
    <!-- The least helpful defaults: a language that Cupo speaks, and a charset without the euro sign. -->
    <test.jvm>-XX:TieredStopAtLevel=1 -Duser.language=es -Duser.country=ES -Dfile.encoding=ISO-8859-1</test.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
