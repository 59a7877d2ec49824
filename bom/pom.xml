<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries would be imported with it. -->
  <groupId>dev.cupo</groupId>
  <artifactId>cupo-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <description>The versions of Cupo's jars</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-error-bodies</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-http</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-servlet-filter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-jaxrs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-jcache</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-redis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-tomcat</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-jetty</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-jakarta-ee</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-admin</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-openapi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cupo</groupId>
        <artifactId>cupo-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <!-- So that spotless:apply runs from the root. -->
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
